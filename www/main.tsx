import { render } from "preact";
import { followAddress } from "./effects/address";
import { keepResultsInStep } from "./effects/calculation";
import { listenForGestures } from "./effects/gestures";
import { keepWork } from "./effects/keeping";
import { followLanguage } from "./effects/language";
import { App } from "./views/app";
import { finishTypingOnClicks } from "./views/typing";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/results.css";

followLanguage();
keepResultsInStep();
listenForGestures();
finishTypingOnClicks();
// The address comes second, since the work that the tab had may be newer than a link in it.
void keepWork().then(followAddress);
render(<App />, document.getElementById("app") as HTMLElement);
