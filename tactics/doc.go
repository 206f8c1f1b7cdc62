// Package tactics is the rules and cards of a tactical card game for two, on a
// board of 9 by 5 tiles.
//
// A [CardSet] is data: every card is made of keywords, triggers, targets and
// effects, and its rules text is written from those. A [State] is one moment of
// a game, a value that is cheap to copy. [State.Legal] lists the actions and
// [State.Apply] plays one, with no clock, I/O or allocation; [State.Record]
// also says what happened, as events. The same decks, seed and actions always
// give the same game.
//
// A State holds both hands and the order of the decks. Give a player, a bot or
// a spectator only [State.KnownTo].
package tactics
