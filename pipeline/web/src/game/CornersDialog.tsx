// Marking the corners of a page's table of moves by hand.

import { RotateCw } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { api, type Page } from "../api";
import { t } from "../language";
import { Button } from "../ui/controls";
import { Dialog } from "../ui/dialogs";
import { type Layout, type Point, Upright, useLayout } from "./picture";

const ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
const DIRECTIONS: Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

function Marking({ page, layout }: { page: Page; layout: Layout }) {
  const [[corners, setCorners], [turns, setTurns]] = [useState(layout.corners), useState(layout.quarter_turns)];
  const [overlay, side] = [useRef<SVGGElement>(null), Math.max(layout.width, layout.height)];
  const names = [t("Top left"), t("Top right"), t("Bottom right"), t("Bottom left")];
  const moveTo = (index: number, x: number, y: number) =>
    setCorners(corners.with(index, [Math.min(Math.max(x, 0), layout.width), Math.min(Math.max(y, 0), layout.height)]));

  function drag(event: PointerEvent, index: number) {
    if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      overlay.current?.getScreenCTM()?.inverse(),
    );
    moveTo(index, x, y);
  }

  function nudge(event: KeyboardEvent, index: number, [x, y]: Point) {
    if (!ARROWS.includes(event.key)) return;
    event.preventDefault();
    const [right = 0, down = 0] = DIRECTIONS[(ARROWS.indexOf(event.key) - turns + 4) % 4] ?? [];
    const distance = side / (event.shiftKey ? 30 : 300);
    moveTo(index, x + right * distance, y + down * distance);
  }

  function turn() {
    setTurns((turns + 1) % 4);
    setCorners([...corners.slice(-1), ...corners.slice(0, -1)]); // What was the bottom left is now the top left.
  }

  return (
    <Dialog
      large
      title={t("Mark the corners")}
      action={t("Read it again")}
      working={t("Reading pages")}
      act={() => api.POST("/api/pages/{page}/corners", { params: { path: { page: page.id } }, body: { corners } })}
      buttons={
        <Button class="repeats" icon={RotateCw} onClick={turn}>
          {t("Turn")}
        </Button>
      }
    >
      <p>{t("Turn the page upright, and drag the four handles to the outer corners of the rows of moves.")}</p>
      <div class="corners">
        <Upright page={page} layout={layout} turns={turns} label={page.name} overlay={overlay}>
          <polygon points={corners.join(" ")} />
          {corners.map((corner, index) => (
            // biome-ignore lint/a11y/useSemanticElements: a picture cannot hold a button
            <circle
              key={names[index]}
              cx={corner[0]}
              cy={corner[1]}
              r={side / 30}
              role="button"
              tabindex={0}
              aria-label={names[index]}
              onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
              onPointerMove={(event) => drag(event, index)}
              onKeyDown={(event) => nudge(event, index, corner)}
            />
          ))}
        </Upright>
      </div>
    </Dialog>
  );
}

export function CornersDialog({ page }: { page: Page }) {
  const { layout, error } = useLayout(page);
  return layout ? <Marking page={page} layout={layout} /> : error ? <Dialog title={page.name} error={error} /> : null;
}
