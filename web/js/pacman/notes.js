import { BotNotes } from "../bot-notes.js";

/** Returns the panel of a bot's notes, whose places are frames. */
export const newBotNotes = () =>
  new BotNotes({
    placeOf: (note) => note.seatOrFrame,
    headingOf: (note) => (note.answer ? `Frame ${note.seatOrFrame}: ${note.answer}` : "Its last words"),
    wantsRemarks: true,
  });
