"use strict";
// The page knows no game's rules: each move lists the squares that it changes.

const { boards, pieces, squares, pgn } = JSON.parse(document.getElementById("data").textContent);
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

function changes(text) {
  return text.split(" ").filter(Boolean).map((change) => change.split(":"));
}

function drawSquare(square, piece, changed, flipped) {
  const [left, top, width, height] = squares[square];
  const box = flipped ? [1 - left - width, 1 - top - height, width, height] : [left, top, width, height];
  const element = document.createElement("div");
  ["left", "top", "width", "height"].forEach((side, at) => (element.style[side] = `${box[at] * 100}%`));
  element.dataset.square = square;
  element.dataset.piece = piece;
  element.classList.toggle("changed", changed);
  if (piece) element.style.backgroundImage = `url("${pieces[piece]}")`;
  return element;
}

function addBoard(game) {
  game.querySelector(".game").prepend(document.getElementById("replay").content.cloneNode(true));
  const moves = [...game.querySelectorAll("[data-change]")];
  const score = game.querySelector(".score");
  let ply = 0;
  let flipped = false;

  function show(wanted) {
    ply = Math.max(0, Math.min(moves.length, wanted));
    const steps = [game.dataset.start, ...moves.slice(0, ply).map((move) => move.dataset.change)].map(changes);
    const last = new Map(ply ? steps[ply] : []);
    const drawn = [...new Map(steps.flat())].map(([at, piece]) => drawSquare(at, piece, last.has(at), flipped));
    game.querySelector(".pieces").replaceChildren(...drawn);
    game.querySelector("img").src = boards[Number(flipped)];
    moves.forEach((move, at) => move.setAttribute("aria-current", at === ply - 1));
    score.scrollTop = ply ? moves[ply - 1].offsetTop - score.clientHeight / 2 : 0;
  }

  game.querySelector(".flip").hidden = boards.length < 2;
  game.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.matches(".flip")) flipped = !flipped;
    show(moves.includes(button) ? moves.indexOf(button) + 1 : ply + Number(button.dataset.step ?? 0));
  });
  game.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    game.focus({ preventScroll: true });
    show(ply + KEYS[event.key]);
  });
  game.tabIndex = -1; // so that the keys still work after a click on the board
  show(0);
}

function fold(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

const games = [...document.querySelectorAll("details")];
for (const game of games) game.addEventListener("toggle", () => addBoard(game), { once: true });
if (games.length === 1) games[0].open = true;

const search = document.getElementById("search");
search.hidden = games.length < 2;
search.addEventListener("input", () => {
  const words = fold(search.value).split(/[\s,]+/);
  for (const game of games) {
    const names = fold(game.querySelector("summary").textContent);
    game.hidden = !words.every((word) => names.includes(word));
  }
});

const download = document.getElementById("download");
download.href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
download.hidden = false;
