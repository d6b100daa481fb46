// The board of any game: the server's picture, with squares to click and an arrow drawn over it.

import { $, svg } from "./elements.js";

const board = $("#board");

/** `play` gets the legal moves that the clicks leave: more than one for a promotion. */
export function drawBoard(position, { shown, play }, picked = null) {
  const squares = new Map(position.squares.map((square) => [square.name, square]));
  const targets = position.moves.filter((move) => move.start === picked);
  const redraw = (square) => drawBoard(position, { shown, play }, square);

  function click(name) {
    const reached = position.moves.filter((move) => move.end === name && [picked, name].includes(move.start));
    const movable = name !== picked && position.moves.some((move) => move.start === name);
    redraw(!reached.length && movable ? name : null);
    if (reached.length) play(reached.map((move) => move.move));
  }

  function box({ name, x, y, size }) {
    const live = position.moves.some((move) => move.start === name) || targets.some((move) => move.end === name);
    return svg("rect", {
      x: x - size / 2, y: y - size / 2, width: size, height: size, "data-square": name,
      class: `square ${live ? "movable" : ""} ${name === picked ? "picked" : ""}`,
      onpointerdown: (event) => event.pointerType === "mouse" && event.button === 0 && click(name),
      // A mouse may drag a piece. A finger plays on lifting, so that scrolling over the board plays nothing.
      onpointerup: (event) =>
        (event.pointerType !== "mouse" || (picked && targets.some((move) => move.end === name))) && click(name),
    });
  }

  const hints = targets.map((move) => squares.get(move.end));
  const move = picked ? null : position.moves.find((legal) => legal.move === shown);
  const picture = `data:image/svg+xml,${encodeURIComponent(position.svg)}`;
  // The picture is kept while it is the same, as a new element flickers.
  if (board.firstChild?.getAttribute("href") !== picture) {
    board.setAttribute("viewBox", `0 0 ${position.width} ${position.height}`);
    board.replaceChildren(svg("image", { href: picture, width: position.width, height: position.height }), svg("g"));
  }
  board.lastChild.replaceChildren(
    ...position.squares.map(box),
    ...hints.map(({ x, y, size }) => svg("circle", { class: "hint", cx: x, cy: y, r: size / 7 })),
    ...(move ? [arrow(squares.get(move.start), squares.get(move.end))] : []),
  );
}

/** A move that starts where it ends, such as placing a disc, is a dot. */
function arrow(start, end) {
  if (start === end) return svg("circle", { class: "arrow", cx: end.x, cy: end.y, r: end.size / 3 });
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const [shaft, head, neck, tail] = [end.size / 11, end.size / 4, length - end.size / 2.3, end.size / 4];
  return svg("polygon", {
    class: "arrow",
    points: [tail, -shaft, neck, -shaft, neck, -head, length, 0, neck, head, neck, shaft, tail, shaft].join(" "),
    transform: `translate(${start.x} ${start.y}) rotate(${angle})`,
  });
}
