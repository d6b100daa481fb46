import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { seen } from "./state";

/** So long must a question be on the screen. A second press of Enter comes sooner. */
const GLANCE_MS = 450;
const IN_VIEW = 0.8;

interface Props {
  id: string;
  class?: string;
  label: string;
  onSelect?: (event: Event) => void;
  children: ComponentChildren;
}

/** A question that counts as seen once it has been in view with its pictures. */
export function Shown({ id, class: more = "", label, onSelect, children }: Props) {
  const element = useRef<HTMLElement>(null);
  const isSeen = seen.value.has(id);
  useEffect(() => {
    const own = element.current;
    if (isSeen || !own) return;
    let timer = 0;
    const observer = new IntersectionObserver(
      (entries) => {
        clearInterval(timer);
        const { intersectionRatio = 0, intersectionRect, rootBounds } = entries.at(-1) ?? {};
        const fillsView = (intersectionRect?.height ?? 0) > IN_VIEW * (rootBounds?.height ?? Infinity);
        if (intersectionRatio < IN_VIEW && !fillsView) return;
        timer = setInterval(() => {
          if ([...own.querySelectorAll("img")].every((picture) => picture.complete))
            seen.value = new Set([...seen.value, id]);
        }, GLANCE_MS);
      },
      { root: own.closest(".asked"), threshold: [0, 0.2, 0.4, 0.6, IN_VIEW, 1] },
    );
    observer.observe(own);
    return () => {
      observer.disconnect();
      clearInterval(timer);
    };
  }, [id, isSeen]);
  return (
    <section
      ref={element}
      class={`question ${more} ${isSeen ? "" : "unseen"}`}
      aria-label={label}
      onPointerUp={(event) => (event.target as Element).closest("button") || onSelect?.(event)}
    >
      {children}
    </section>
  );
}
