// The sheet, which can be zoomed and moved, and follows the current move.

import Panzoom, { type PanzoomObject } from "@panzoom/panzoom";
import { ZoomIn, ZoomOut } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Game, Page } from "../api";
import { t } from "../language";
import { Button, IconButton } from "../ui/controls";
import { type Layout, type Point, turned, Upright, uprightSize, useLayout } from "./picture";
import { current, goTo, isAtHeader } from "./state";

/** At first a row is so many pixels high, unless its two cells would then not fit side by side. */
const [ROW_PIXELS, CELLS_ACROSS] = [36, 2.8];
const MOST_ZOOM = 10;
/** A pointer that moves further, in pixels, drags the sheet. */
const CLICK_REACH = 6;

export function pageName(page: Page, pages: Page[]): string {
  if (page.state === "typed") return t("Typed game");
  if (page.player_copy === null) return page.name;
  const [own, number] = [pages.filter((other) => other.player_copy === page.player_copy), page.player_copy + 1];
  return own.length > 1
    ? t("Copy {number}, page {page}", { number, page: own.indexOf(page) + 1 })
    : t("Copy {number}", { number });
}

function Zoomed({ game, page, layout }: { game: Game; page: Page; layout: Layout }) {
  const [frame, zoom, pressed] = [useRef<HTMLDivElement>(null), useRef<PanzoomObject>(null), useRef<Point>([0, 0])];
  const [scale, [resizes, setResizes]] = [useRef(0), useState(0)];
  const turns = layout.quarter_turns;
  const cellOf = (cells: Game["steps"][0]["cells"]) =>
    layout.cells[cells.find((one) => one.page === page.id)?.cell ?? -1];
  const step = current.value;

  useLayoutEffect(() => {
    const outer = frame.current as HTMLElement;
    const inner = outer.firstElementChild as HTMLElement;
    zoom.current = Panzoom(inner, { canvas: true, minScale: 1, maxScale: MOST_ZOOM, step: 0.4, cursor: "grab" });
    outer.addEventListener("wheel", zoom.current.zoomWithWheel, { passive: false });
    inner.addEventListener("panzoomzoom", (event) => {
      if ((event as CustomEvent).detail.originalEvent) scale.current = zoom.current?.getScale() ?? 0;
    });
    const observer = new ResizeObserver(() => setResizes((count) => count + 1));
    observer.observe(outer);
    return () => {
      observer.disconnect();
      zoom.current?.destroy();
    };
  }, []);

  function follow(animate: boolean) {
    const { clientWidth: across = 0, clientHeight: down = 0 } = frame.current ?? {};
    if (!across) return;
    const [width, height] = uprightSize(layout, turns);
    const fit = Math.min(across / width, down / height);
    const near = game.steps.slice(0, step?.ply).findLast((one) => cellOf(one.cells));
    const corners =
      (!isAtHeader.value && near && cellOf(near.cells)?.map((point) => turned(point, layout, turns))) || [];
    const [[left, top] = [0, 0], , [right, bottom] = [width, 0]] = corners;
    const usual = Math.min(ROW_PIXELS / (bottom - top), across / Math.min(width, CELLS_ACROSS * (right - left))) / fit;
    const size = (corners.length && scale.current) || Math.max(usual, 1);
    // The point goes to the middle, as far as that leaves no gap at an edge.
    const shift = (point: number, whole: number, room: number) => {
      const most = Math.max((whole * fit - room / size) / 2, 0);
      return Math.min(Math.max((whole / 2 - point) * fit, -most), most);
    };
    zoom.current?.zoom(Math.min(size, MOST_ZOOM), { animate });
    zoom.current?.pan(shift((left + right) / 2, width, across), shift((top + bottom) / 2, height, down), { animate });
  }

  function zoomBy(factor: number) {
    scale.current = Math.min(Math.max((zoom.current?.getScale() ?? 1) * factor, 1), MOST_ZOOM);
    if (isAtHeader.value) zoom.current?.zoom(scale.current, { animate: true });
    else follow(true);
  }

  useEffect(() => follow(true), [step?.ply, isAtHeader.value]);
  useEffect(() => {
    // Panzoom moves to its own start just after it is made.
    const timer = setTimeout(() => follow(false), 20);
    return () => clearTimeout(timer);
  }, [resizes]);

  function release(event: PointerEvent) {
    const ply = Number((event.target as Element).getAttribute("data-ply"));
    const [x, y] = pressed.current;
    if (ply && Math.hypot(event.clientX - x, event.clientY - y) < CLICK_REACH) goTo(ply);
  }

  return (
    <>
      <div
        ref={frame}
        class="frame"
        onPointerDownCapture={(event) => {
          pressed.current = [event.clientX, event.clientY];
        }}
        onPointerUp={release}
      >
        <div>
          <Upright page={page} layout={layout} turns={turns} label={page.name}>
            {game.steps.map((one) => {
              const classes = `${one.flagged ? "flagged" : ""} ${one === step ? "current" : ""}`;
              return (
                cellOf(one.cells) && (
                  <polygon key={one.ply} data-ply={one.ply} class={classes} points={cellOf(one.cells)?.join(" ")} />
                )
              );
            })}
          </Upright>
        </div>
      </div>
      <div class="zoom repeats">
        <IconButton icon={ZoomIn} label={t("Zoom in")} onClick={() => zoomBy(1.4)} />
        <IconButton icon={ZoomOut} label={t("Zoom out")} onClick={() => zoomBy(1 / 1.4)} />
      </div>
    </>
  );
}

export function Sheet({ game, scans }: { game: Game; scans: Page[] }) {
  const [chosen, choose] = useState<{ page?: Page; ply?: number }>({});
  const [step, copy] = [current.value, chosen.page?.player_copy];
  const near = game.steps.slice(0, isAtHeader.value ? 1 : step?.ply).findLast((one) => one.cells.length);
  const holding = scans.filter((page) => near?.cells.some((cell) => cell.page === page.id));
  const picked = chosen.ply === step?.ply && scans.find((one) => one.id === chosen.page?.id);
  const page = picked || (holding.find((one) => one.player_copy === copy) ?? holding[0] ?? scans[0]);
  const { layout, error } = useLayout(page);
  return (
    <section class="sheet" aria-label={t("Sheet")}>
      {page && layout && <Zoomed key={page.id + page.version} game={game} page={page} layout={layout} />}
      {error && <p class="error">{error}</p>}
      {scans.length > 1 && (
        <div class="tabs">
          {scans.map((one) => (
            <Button
              key={one.id}
              title={one.name}
              aria-pressed={one === page}
              onClick={() => choose({ page: one, ply: step?.ply })}
            >
              {pageName(one, game.pages)}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
