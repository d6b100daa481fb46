// One step of a game: what is written, the candidates, and the list of moves around it.

import { $, html } from "./elements.js";
import { headerPicture } from "./tags.js";

const HEADER_DOUBTS = ["copies", "tag", "pairing", "board"];

const percent = (share) => (share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

/**
 * A choice has a `text` and a `pick` function, and may have a `confidence`.
 * `enter` marks the first as Enter's, and `numbered` shows the digit that picks each.
 */
export function drawChoices(choices, { enter, numbered, preview = () => {} }) {
  $("#choices").replaceChildren(...choices.map((choice, index) =>
    html("button",
      {
        class: `${enter && !index ? "first" : ""} ${choice.move ? "" : "worded"} ${choice.result ? "result" : ""}`,
        onclick: choice.pick, onpointerenter: () => preview(choice.move), onpointerleave: () => preview(choices[0].move),
      },
      numbered && html("kbd", {}, `${index + 1}`),
      html("b", {}, choice.text),
      enter && !index && html("kbd", {}, "Enter"),
      choice.confidence != null && html("progress", { value: choice.confidence, "aria-hidden": "true" }),
      choice.confidence != null && html("span", { class: "quiet" }, percent(choice.confidence)))));
}

export function drawQuestion(game, step, inserting) {
  const pages = new Map(game.pages.map((page) => [page.id, page]));
  const crops = step.cells.map(({ page, cell }) =>
    html("figure", {},
      html("figcaption", {}, pages.get(page).label),
      html("img", { src: `api/pages/${page}/cells/${cell}?v=${pages.get(page).version}`, alt: "The move as written" })));
  const headers = step.results.length || HEADER_DOUBTS.includes(step.about) ? game.pages.filter((page) => page.starts_copy).map(headerPicture) : [];
  $("#question").classList.toggle("doubt", step.flagged);
  $("#ply").textContent = inserting ? `Insert at ${step.title.toLowerCase()}` : step.title;
  $("#note").textContent = inserting ? "Type or play the move that was not written down. Esc cancels." : `${step.note} ${step.claim ?? ""}`.trim();
  $("#comments").replaceChildren(...(step.comments ?? []).map((comment) => html("li", {}, comment)));
  $("#comment").disabled = !step.move;
  $("#crops").replaceChildren(...(inserting ? [] : [...crops, ...headers]));
  $("#insert").textContent = inserting ? "Cancel" : "Insert ply";
  $("#typed").placeholder = step.results.length && !inserting ? "Result, or a move" : "Type a move";
  $("#insert").disabled = !step.move && !step.cells.length;
  $("#delete").disabled = !step.cells.length && !step.fixed && !(step.move && game.pages.some((page) => page.state === "typed"));
  $("#end").disabled = step.ply === 1 || (!step.move && game.complete && step.about !== "ending");
}

export function drawMoves(game, current, goTo) {
  const unmet = game.steps.at(-1).unmet ?? [];
  const isNew = (warning) => !unmet.some((reason) => reason.toLowerCase().includes(warning.toLowerCase()));
  $("#unmet").replaceChildren(...unmet.map((reason) => html("li", {}, html("button", { onclick: () => goTo(Infinity) }, reason))));
  $("#warnings").replaceChildren(...game.warnings.filter(isNew).map((warning) => html("li", {}, warning)));
  $("#moves").replaceChildren(...game.steps.flatMap((step, index) => [
    ...(step.number !== game.steps[index - 1]?.number ? [html("span", {}, `${step.number}.`)] : []),
    html("button",
      {
        class: `side-${step.side} ${step.flagged ? "flagged" : ""} ${step.fixed ? "fixed" : ""}`, tabindex: -1,
        "aria-current": step === current && "step", title: step.claim, onclick: () => goTo(step.ply),
      },
      step.text ?? (game.complete && game.result !== "*" ? game.result : "…"),
      step.comments?.length > 0 && html("small", { class: "quiet", title: step.comments.join(" ") }, "❝"),
      step.mark && html("small", { class: "chip" }, step.mark)),
  ]));
  revealMove();
}

/** On a phone the board is below the question, which must come back into sight when it changes. */
export function revealQuestion() {
  const [card, stage] = [$("#question").getBoundingClientRect(), $("#stage").getBoundingClientRect()];
  if (card.top < stage.top) $("#question").scrollIntoView({ block: "start" });
}

// The list gets its height only once the board above it is drawn.
new ResizeObserver(revealMove).observe($("#score"));

/** Only the list scrolls: scrollIntoView would move the whole page on a phone. */
function revealMove() {
  const [list, marked] = [$("#score"), $("#moves [aria-current]")];
  if (!marked) return;
  const top = marked.offsetTop - list.scrollTop;
  if (top < $("#unmet").offsetHeight || top + marked.offsetHeight > list.clientHeight) list.scrollTop = marked.offsetTop - (list.clientHeight + $("#unmet").offsetHeight) / 2;
}
