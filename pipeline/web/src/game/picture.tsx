// A page's picture, turned upright.

import type { ComponentChildren, Ref } from "preact";
import type { components } from "../../generated/api";
import { api, data, type Page, pictureOf } from "../api";
import { useAnswer } from "../ui/controls";

export type Layout = components["schemas"]["Layout"];
export type Point = [number, number];

export function useLayout(page?: Page) {
  const ask = async () => page && data(api.GET("/api/pages/{page}", { params: { path: { page: page.id } } }));
  const { value, error, isFresh } = useAnswer(ask, [page?.id, page?.version]);
  return { layout: isFresh ? (value as Layout | undefined) : undefined, error };
}

export const uprightSize = ({ width, height }: Layout, turns: number): Point =>
  turns % 2 ? [height, width] : [width, height];

/** Where a point of the picture lies once that is turned clockwise. */
export function turned([x, y]: Point, { width, height }: Layout, turns: number): Point {
  const places: Point[] = [
    [x, y],
    [height - y, x],
    [width - x, height - y],
    [y, width - x],
  ];
  return places[turns] ?? [x, y];
}

interface Props {
  page: Page;
  layout: Layout;
  turns: number;
  label: string;
  /** Drawn in the picture's own pixels. */
  children: ComponentChildren;
  overlay?: Ref<SVGGElement>;
}

export function Upright({ page, layout, turns, label, children, overlay }: Props) {
  return (
    <svg viewBox={`0 0 ${uprightSize(layout, turns).join(" ")}`}>
      <title>{label}</title>
      <g ref={overlay} transform={`translate(${turned([0, 0], layout, turns).join(" ")}) rotate(${90 * turns})`}>
        <image href={pictureOf(page, "picture")} width={layout.width} height={layout.height} />
        {children}
      </g>
    </svg>
  );
}
