// Backend is the start of a back end for the card game. It draws the board, moves an
// avatar and passes turns. docs/backend.md goes on from here, and `gamehall referee`
// lists what is left.
package main

import (
	"flag"
	"log"

	"gamehall/backend"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:9000", "`address` to listen on")
	template := flag.String("template", "", "a course project's `folder`, whose client is served at /game")
	flag.Parse()
	log.Fatal(backend.Server{NewActor: newGame, Template: *template}.ListenAndServe(*addr))
}

// A spot is a tile's column and row, from 1.
type spot struct{ x, y int }

// A game is one browser's.
type game struct {
	out             *backend.Browser
	avatar          backend.Unit
	at, enemyAt     spot
	selected, moved bool
	round           int
}

func newGame(out *backend.Browser) backend.Actor {
	return &game{out: out, at: spot{2, 3}, enemyAt: spot{8, 3}}
}

// ProcessMessage is called for each event that the browser sends.
func (g *game) ProcessMessage(event backend.Event) {
	switch e := event.(type) {
	case backend.Initialize:
		g.setUp()
	case backend.TileClicked:
		g.clickTile(spot{e.TileX, e.TileY})
	case backend.CardClicked, backend.OtherClicked:
		g.setSelected(false)
	case backend.EndTurnClicked:
		g.beginTurn() // the other player does nothing yet
	}
}

func (g *game) setUp() {
	g.beginTurn()
	g.avatar = g.drawAvatar(1, backend.Player1, g.at)
	g.drawAvatar(2, backend.Player2, g.enemyAt)
	g.out.SetPlayer1Health(backend.Player{Health: 20})
	g.out.SetPlayer2Health(backend.Player{Health: 20})
	for i, card := range []string{"comodo-charger", "hailstone-golem", "truestrike"} {
		g.out.DrawCard(i+1, g.out.LoadCard(card, i), backend.Plain)
	}
}

func (g *game) drawAvatar(id backend.UnitID, owner backend.Seat, at spot) backend.Unit {
	avatar := g.out.LoadUnit("avatar", id, owner)
	g.out.DrawUnit(avatar, g.out.LoadTile(at.x, at.y))
	g.out.SetUnitAttack(avatar)
	g.out.SetUnitHealth(avatar)
	return avatar
}

func (g *game) beginTurn() {
	g.round++
	g.moved = false
	g.setSelected(false)
	g.out.SetPlayer1Mana(backend.Player{Mana: min(g.round+1, 9)})
}

func (g *game) clickTile(to spot) {
	moves := g.selected && g.canReach(to)
	g.setSelected(to == g.at && !g.selected && !g.moved)
	if moves {
		g.out.MoveUnitToTile(g.avatar, g.out.LoadTile(to.x, to.y))
		g.at = to
		g.moved = true
	}
}

// setSelected draws every tile, with the avatar's moves in white if it is selected.
func (g *game) setSelected(selected bool) {
	g.selected = selected
	for x := 1; x <= backend.Columns; x++ {
		for y := 1; y <= backend.Rows; y++ {
			mode := backend.Plain
			if selected && g.canReach(spot{x, y}) {
				mode = backend.White
			}
			g.out.DrawTile(g.out.LoadTile(x, y), mode)
		}
	}
}

// canReach allows two tiles in a line, unless the enemy is between, or one diagonally.
func (g *game) canReach(to spot) bool {
	steps := max(to.x-g.at.x, g.at.x-to.x) + max(to.y-g.at.y, g.at.y-to.y)
	blocked := to == spot{2*g.enemyAt.x - g.at.x, 2*g.enemyAt.y - g.at.y}
	return steps <= 2 && to != g.at && to != g.enemyAt && !blocked
}
