// The position before the current move, on which another can be played.

import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";
import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, data, type Game, type Schema, svgAddress } from "../api";
import { t } from "../language";
import { useAnswer } from "../ui/controls";
import { play } from "./answers";
import { current, isInserting, previewed, waiting } from "./state";

type BoardMove = Schema["BoardMove"];

interface Props {
  position: Schema["Position"];
  /** None while the position shown is not yet the current one. */
  moves: BoardMove[];
  arrow?: BoardMove;
}

export const position = signal<Schema["Position"]>();
export const isFlipped = signal(false);

const between = (moves: BoardMove[], origin: string | null, target: string) =>
  moves.filter((move) => move.origin === origin && move.target === target);

function ChessBoard({ position, moves, arrow }: Props) {
  const [element, board] = [useRef<HTMLDivElement>(null), useRef<Api>(null)];
  const [drops, setDrops] = useState(0);
  useLayoutEffect(() => {
    board.current = Chessground(element.current as HTMLElement, {
      autoCastle: false,
      animation: { duration: 140 },
      premovable: { enabled: false },
      drawable: { enabled: false },
    });
    return () => board.current?.destroy();
  }, []);
  useLayoutEffect(() => {
    const [turnColor, { last }] = [position.fen.includes(" w ") ? ("white" as const) : ("black" as const), position];
    const dests = new Map<Key, Key[]>();
    for (const { origin, target } of moves)
      dests.set(origin as Key, [...(dests.get(origin as Key) ?? []), target as Key]);
    function after(origin: Key, target: Key) {
      play(between(moves, origin, target));
      setDrops(drops + 1);
    }
    board.current?.set({
      fen: position.fen,
      orientation: isFlipped.value ? "black" : "white",
      turnColor,
      check: /[+#]$/.test(last?.move ?? ""),
      lastMove: last ? ([last.origin, last.target] as Key[]) : undefined,
      movable: { free: false, color: turnColor, dests, events: { after } },
      drawable: { autoShapes: arrow ? [{ orig: arrow.origin as Key, dest: arrow.target as Key, brush: "green" }] : [] },
    });
  }, [position, moves.length, arrow, isFlipped.value, drops]);
  return <div ref={element} />;
}

/** Any other game's, from the server's pictures of its board and pieces. */
function DrawnBoard({ position, moves, arrow, kind }: Props & { kind: string }) {
  const { value: set } = useAnswer(() => data(api.GET("/api/board-set", { params: { query: { kind } } })), [kind]);
  const [picked, setPicked] = useState<string | null>(null);
  if (!set) return null;
  const [board = ""] = set.boards;
  const [width = 1, height = 1] = /viewBox="\S+ \S+ (\S+) (\S+)"/.exec(board)?.slice(1).map(Number) ?? [];
  const box = (name?: string | null) => {
    const [left = 0, top = 0, across = 0, down = 0] = set.squares[name ?? ""] ?? [];
    const [x, y] = isFlipped.value ? [1 - left - across, 1 - top - down] : [left, top];
    return { x: x * width, y: y * height, width: across * width, height: down * height };
  };
  const middle = (name?: string | null) => ({
    cx: box(name).x + box(name).width / 2,
    cy: box(name).y + box(name).height / 2,
  });
  const [from, to] = [middle(arrow?.origin ?? arrow?.target), middle(arrow?.target)];

  function touch(event: PointerEvent) {
    const name = document.elementFromPoint(event.clientX, event.clientY)?.getAttribute("data-square") ?? "";
    const reached = between(moves, picked, name);
    if (event.type === "pointerdown" && moves.some((move) => move.origin === name)) setPicked(name);
    if (event.type === "pointerdown" || !reached.length) return;
    setPicked(null);
    play(reached);
  }

  // The coordinates are part of the picture, and would be wrong from the other side.
  const picture = isFlipped.value ? board.replace(/<text.*?<\/text>/g, "") : board;
  return (
    <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true" onPointerDown={touch} onPointerUp={touch}>
      <image href={svgAddress(picture)} width={width} height={height} />
      {[position.last?.origin, position.last?.target, picked].map(
        (name) => name && <rect key={name} class="last" {...box(name)} />,
      )}
      {Object.entries(position.pieces).map(([name, piece]) => (
        <image key={name} href={svgAddress(set.pieces[piece] ?? "")} {...box(name)} />
      ))}
      {moves.map(
        ({ move, origin, target }) =>
          origin === picked && <circle key={move} class="hint" {...middle(target)} r={box(target).width / 8} />,
      )}
      {arrow && <path class="arrow" d={`M${from.cx} ${from.cy}L${to.cx} ${to.cy}`} />}
      {arrow && <circle class="arrow" {...to} r={box(arrow.target).width / 3} />}
      {Object.keys(set.squares).map((name) => (
        <rect key={name} class="square" data-square={name} {...box(name)} />
      ))}
    </svg>
  );
}

export function Board({ game }: { game: Game }) {
  const ply = current.value?.ply ?? 1;
  const params = { path: { game: game.id, ply } };
  const { value, isFresh } = useAnswer(
    () => data(api.GET("/api/games/{game}/positions/{ply}", { params })),
    [game.id, game.digest, ply],
  );
  useEffect(() => {
    position.value = value;
  }, [value]);
  const shown = !isInserting.value && (previewed.value ?? current.value?.move);
  const props = value && {
    position: value,
    moves: isFresh && !waiting.value ? value.moves : [],
    arrow: isFresh ? value.moves.find(({ move }) => move === shown) : undefined,
  };
  return (
    <div
      class="playing"
      role="img"
      aria-busy={!isFresh || waiting.value > 0}
      aria-label={t("The position before the move")}
    >
      {props && (game.kind === "chess" ? <ChessBoard {...props} /> : <DrawnBoard {...props} kind={game.kind} />)}
    </div>
  );
}
