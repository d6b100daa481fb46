import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./styles/base.css";
import "./styles/dialogs.css";
import "./styles/list.css";
import "./styles/game.css";
import "./styles/start.css";
import { render } from "preact";
import { EventPage } from "./event/EventPage";
import { connect } from "./event/state";
import { loadLanguage } from "./language";
import { StartPage } from "./start/StartPage";
import { Dialogs } from "./ui/dialogs";
import { complain, Toasts } from "./ui/toasts";

// A failure that nothing else has dealt with is shown.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  complain(event.reason);
});

// The second click of a double click would land on whatever has taken the first one's place.
addEventListener(
  "click",
  (event) => {
    const button = (event.target as Element).closest("button, a");
    if (event.detail < 2 || !button || button.closest(".repeats")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

const isStart = document.body.dataset.page === "start";
Promise.all([loadLanguage(), isStart || connect()]).finally(() =>
  render(
    <>
      {isStart ? <StartPage /> : <EventPage />}
      <Dialogs />
      <Toasts />
    </>,
    document.body,
  ),
);
