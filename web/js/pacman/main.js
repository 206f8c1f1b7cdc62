// Pac-Man's page. These imports wait for the art, so that READY! does not run out while it loads.

import { currentReplay } from "../addresses.js";
import { showLiveGame } from "./live.js";
import { showReplay } from "./replay.js";

if (currentReplay()) showReplay();
else showLiveGame();
