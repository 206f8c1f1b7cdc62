// The lobby.

import { request } from "../api.js";
import { Checker } from "../checker.js";
import { draw, dress } from "../dom.js";
import { drawNameField } from "../name-field.js";
import { listenToDrops } from "../pacman/upload.js";
import { button, capitalised } from "../parts.js";
import { loadPreference } from "../preferences.js";
import { seatsIn } from "../seats.js";
import { enterMatch } from "../starting.js";
import { checkMyDecks, myCardFile } from "../tactics/my-decks.js";
import { followThings } from "../things/syncing.js";
import { things } from "../things/things.js";
import { hidePreview } from "./deck-picker.js";
import { followMyMatches, outcomeOf } from "./my-matches.js";
import { drawPacManForm, forgetScores, playFiles } from "./pacman-form.js";
import { page } from "./state.js";
import { drawTacticsForm } from "./tactics-form.js";

/** The way back to the newest match that is waiting. */
function resumeButton() {
  const match = page.state.matches?.find(({ result, options }) => !result && !options?.bot);
  if (!match) return undefined;
  const mine = seatsIn(match.id);
  const words = [`Continue ${match.game === "pacman" ? "Pac-Man" : capitalised(match.game)}`, outcomeOf(match, mine)];
  return button({ onclick: () => enterMatch(mine[0]) }, words.filter(Boolean).join(" · "));
}

function drawLobby() {
  draw("resume", resumeButton());
  dress("first-visit", { hidden: page.state.matches?.length !== 0 });
  drawNameField("player-name", page);
  drawNameField("pacman-name", page);
  drawTacticsForm();
  drawPacManForm();
}

const deckChecker = new Checker(checkMyDecks, (myDecks) => page.change({ myDecks }));
const [deck, opponentDeck, opponent, turnSeconds] = ["deck", "opponentDeck", "opponent", "turnSeconds"].map(
  loadPreference,
);
page.change({ name: loadPreference("name"), choices: { deck, opponentDeck, opponent, turnSeconds } });
page.show(drawLobby);
things.watch(() => (things.loaded || things.trouble) && deckChecker.want(myCardFile()));
followMyMatches((matches) => page.change({ matches }));
followThings();
listenToDrops((dragging) => page.change({ dragging }), playFiles);
addEventListener("keydown", ({ key }) => key === "Escape" && hidePreview());
// Back brings the page out of the browser's cache as it was before the game.
addEventListener("pagehide", forgetScores);
page.attempt("tacticsTrouble", async () => page.change({ catalogue: await request("api/cards") }));
page.attempt("pacmanTrouble", async () => {
  const { mazes } = await request("api/mazes");
  page.change({ mazes, maze: mazes[0].name });
});
