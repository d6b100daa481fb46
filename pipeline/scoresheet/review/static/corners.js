// Marking a grid's corners by hand.

import { $, onSubmit, openDialog, svg } from "./elements.js";
import { post } from "./server.js";
import { drawPage, layoutOf } from "./sheet.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const ARROWS = { ArrowRight: 0, ArrowDown: 1, ArrowLeft: 2, ArrowUp: 3 };
const DIRECTIONS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

const dialog = $("#corners-dialog");
let page, layout, corners, quarterTurns, done;

export async function markCorners(chosen, whenRead) {
  [page, layout, done] = [chosen, await layoutOf(chosen), whenRead];
  corners = structuredClone(layout.corners);
  quarterTurns = layout.quarter_turns;
  draw();
  openDialog(dialog);
}

function draw() {
  const overlay = drawPage($("#corners"), page, layout, quarterTurns);
  const outline = svg("polygon", { points: corners.join(" ") });
  const side = Math.max(layout.width, layout.height);
  overlay.append(outline, ...corners.map((corner, index) => {
    function moveTo(x, y) {
      corner[0] = Math.min(Math.max(x, 0), layout.width);
      corner[1] = Math.min(Math.max(y, 0), layout.height);
      handle.setAttribute("cx", corner[0]);
      handle.setAttribute("cy", corner[1]);
      outline.setAttribute("points", corners.join(" "));
    }
    const handle = svg("circle", {
      cx: corner[0], cy: corner[1], r: side / 32, tabindex: 0, "aria-label": `${NAMES[index]} corner`,
      onpointerdown: (event) => handle.setPointerCapture(event.pointerId),
      onpointermove(event) {
        if (!handle.hasPointerCapture(event.pointerId)) return;
        const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(overlay.getScreenCTM().inverse());
        moveTo(point.x, point.y);
      },
      onkeydown(event) {
        if (event.key === "Enter") $("form", dialog).requestSubmit();
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        const [right, down] = DIRECTIONS[(ARROWS[event.key] - quarterTurns + 4) % 4];
        const distance = side / (event.shiftKey ? 30 : 300);
        moveTo(corner[0] + right * distance, corner[1] + down * distance);
      },
    });
    return handle;
  }));
}

$("#turn").addEventListener("click", () => {
  quarterTurns = (quarterTurns + 1) % 4;
  corners.unshift(corners.pop()); // What was the bottom left is now the top left.
  draw();
});

onSubmit($("form", dialog), async () => {
  const { game } = await post(`pages/${page.id}/corners`, { corners });
  dialog.close();
  await done(game);
});
