// What only a league's owner can do.

import { request } from "../api.js";
import { linkToCopy } from "../share.js";
import { leaguePath, page } from "./state.js";

/**
 * Asks the owner whether they mean it, and then changes the league.
 * @param {string} text
 * @param {string} route
 * @param {object} body
 */
function askAndSend(text, route, body) {
  const act = () =>
    request(`${leaguePath()}/${route}`, body, page.state.token).then(
      (league) => page.change({ league }),
      (error) => askAndSend(`That failed: ${error.message} Try again?`, route, body),
    );
  page.change({ bot: undefined, question: { text, yes: "Yes", act } });
}

/** @param {string} name */
export function removeBot(name) {
  const hasOpponents = page.state.league?.seats === 2;
  const effect = hasOpponents
    ? " Its games will stop counting, so its opponents' wins, losses and ratings will change."
    : "";
  askAndSend(`Remove ${name} from the standings, for good?${effect}`, "remove", { name });
}

export const closeLeague = () =>
  askAndSend("Close the league? Its standings and replays stay, but no more games are played.", "close", {});

export function showOwnersLink() {
  const { link, token } = page.state;
  const label = "Whoever has this link can remove bots and close the league. Keep it, and keep it off the projector.";
  page.change({
    handout: { title: "The owner's link", contents: linkToCopy("owner-link", label, `${link}#owner=${token}`) },
  });
}
