package course

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gamehall/internal/games/tactics/protocol"
	"gamehall/internal/games/tactics/view"
	"gamehall/source"
	"gamehall/tactics"
)

// A gallery is a template's art. Cards and units are filed by [keyOf] their name.
type gallery struct {
	project   fs.FS
	furniture view.Furniture
	avatars   [2]protocol.Figure
	figures   map[string]protocol.Figure
	portraits map[string][]string
	effects   map[protocol.Effect]protocol.EffectAnimation
}

// keyOf makes "WindShrike", "wind_shrike" and "Windshrike" the same.
func keyOf(name string) string { return strings.ReplaceAll(tactics.IDOf(name), "-", "") }

func avatarFile(n int) string { return fmt.Sprintf("%s/avatars/avatar%d.json", confFolder, n) }

var effectFiles = map[protocol.Effect]string{
	protocol.SummonEffect: "f1_summon", protocol.CastEffect: "f1_summon",
	protocol.BuffEffect: "f1_buff", protocol.HealEffect: "f1_buff",
	protocol.DamageEffect: "f1_inmolation", protocol.StunEffect: "f1_inmolation",
	protocol.DestroyEffect: "f1_martyrdom", protocol.ProjectileEffect: "f1_projectiles",
}

func (g *gallery) load(project fs.FS, scriptImages []string) error {
	g.project, g.figures, g.portraits = project, map[string]protocol.Figure{}, map[string][]string{}
	g.furniture.Other = g.present(scriptImages)
	var tile protocol.Tile
	errs := []error{g.read(confFolder+"/tile.json", &tile)}
	if g.furniture.Tiles = g.present(tile.Textures); len(g.furniture.Tiles) <= int(protocol.Red) {
		errs = append(errs, fmt.Errorf("%s/tile.json must name three images that are in %s", confFolder, assetsFolder))
	}
	for i := range g.avatars {
		var err error
		g.avatars[i], err = g.readFigure(avatarFile(i + 1))
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	units, _ := fs.Glob(project, confFolder+"/units/*.json") // fails only for a malformed pattern
	for _, name := range units {
		// One with no frames gets a stand-in, like a unit with no file.
		if figure, err := g.readFigure(name); err == nil {
			g.figures[keyOf(strings.TrimSuffix(path.Base(name), ".json"))] = figure
		}
	}
	cards, _ := fs.Glob(project, confFolder+"/cards/*.json")
	for _, name := range cards {
		errs = append(errs, g.readCard(name))
	}
	if len(g.furniture.MiniCard) < 2 || len(g.furniture.BigCard) == 0 {
		errs = append(errs, fmt.Errorf("no card in %s/cards names backgrounds that are in %s", confFolder, assetsFolder))
	}
	g.readEffects()
	return errors.Join(errs...)
}

// read ignores the fields that it does not know.
func (g *gallery) read(name string, into any) error {
	data, err := fs.ReadFile(g.project, name)
	if err == nil {
		err = json.Unmarshal([]byte(source.Decode(name, data).Text()), into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// present keeps the images that exist, since every one sent must be served.
func (g *gallery) present(images []string) []string {
	return slices.DeleteFunc(slices.Clone(images), func(image string) bool {
		info, err := fs.Stat(g.project, "app/"+image)
		return err != nil || info.IsDir() || !strings.HasPrefix(image, "assets/")
	})
}

// The words in a frame's file name that say which motion it belongs to, best first.
var motionWords = []struct {
	motion protocol.Motion
	words  []string
}{
	{protocol.Idle, []string{"_idle_"}}, // first, as the others fall back on it
	{protocol.Death, []string{"_death_"}},
	{protocol.Attack, []string{"_attack_"}},
	{protocol.Move, []string{"_run_"}},
	{protocol.Channel, []string{"_castloop_"}},
	{protocol.Hit, []string{"_hit_", "_damage_", "_hurt_"}},
}

// readFigure rebuilds the frame ranges, since most in 2024 are blank and one in
// 2021 is inverted. It also drops frames that no motion shows, which shortens the load.
func (g *gallery) readFigure(name string) (protocol.Figure, error) {
	var file struct {
		Animations struct {
			protocol.Animations
			FrameDIR string
		}
		Correction protocol.Correction
	}
	if err := g.read(name, &file); err != nil {
		return protocol.Figure{}, err
	}
	all := file.Animations.AllFrames
	for i, frame := range all {
		if !strings.HasPrefix(frame, "assets/") {
			all[i] = path.Join(file.Animations.FrameDIR, frame)
		}
	}
	figure := protocol.Figure{Animations: file.Animations.Animations, Correction: file.Correction}
	runs := &figure.Animations
	runs.AllFrames = nil
	for _, m := range motionWords {
		run := runs.Of(m.motion)
		frames := g.present(framesOf(all, m.words, run.Frames, m.motion == protocol.Idle))
		if run.FPS = cmp.Or(run.FPS, 8); len(frames) == 0 {
			run.Frames = runs.Idle.Frames
		} else {
			run.Frames = [2]int{len(runs.AllFrames), len(runs.AllFrames) + len(frames) - 1}
			runs.AllFrames = append(runs.AllFrames, frames...)
		}
		if len(runs.AllFrames) == 0 {
			return figure, fmt.Errorf("%s names no idle frame that is in %s", name, assetsFolder)
		}
	}
	return figure, nil
}

// framesOf goes by the frames' names, or else by the range that the file states.
func framesOf(all, words []string, stated [2]int, needed bool) []string {
	for _, word := range words {
		if named := slices.DeleteFunc(slices.Clone(all), func(frame string) bool { return !strings.Contains(path.Base(frame), word) }); len(named) > 0 {
			return named
		}
	}
	if first, last := stated[0], stated[1]; 0 <= first && first <= last && last < len(all) && (needed || last > 0) {
		return all[first : last+1]
	}
	return nil
}

func (g *gallery) readCard(name string) error {
	var file struct {
		Cardname, UnitConfig string
		MiniCard             protocol.MiniCard
		BigCard              protocol.BigCard
	}
	if err := g.read(name, &file); err != nil {
		return err
	}
	key := keyOf(file.Cardname)
	if figure, ok := g.figures[keyOf(strings.TrimSuffix(path.Base(file.UnitConfig), ".json"))]; ok {
		g.figures[key] = figure
	}
	frames := file.MiniCard.Frames
	if at := file.MiniCard.Index; 0 < at && at < len(frames) {
		frames = slices.Concat(frames[at:], frames[:at]) // the still comes first
	}
	if frames = g.present(frames); len(frames) > 0 {
		g.portraits[key] = frames
	} else if figure, ok := g.figures[key]; ok {
		g.portraits[key] = idleFrames(figure)
	}
	if mini := g.present(file.MiniCard.Textures); len(mini) >= 2 {
		g.furniture.MiniCard = mini
	}
	if big := g.present(file.BigCard.Textures); len(big) > 0 {
		isSpell := file.BigCard.Attack < 0
		if isSpell || g.furniture.BigSpell == nil {
			g.furniture.BigSpell = big
		}
		if !isSpell || g.furniture.BigCard == nil {
			g.furniture.BigCard = big
		}
	}
	return nil
}

func idleFrames(f protocol.Figure) []string {
	return f.Animations.AllFrames[:f.Animations.Idle.Frames[1]+1]
}

// readEffects lets a lit tile stand in for an effect that the template lacks.
func (g *gallery) readEffects() {
	g.effects = map[protocol.Effect]protocol.EffectAnimation{}
	for name, file := range effectFiles {
		var effect protocol.EffectAnimation
		err := g.read(confFolder+"/effects/"+file+".json", &effect)
		if effect.Textures = g.present(effect.Textures); err != nil || len(effect.Textures) == 0 {
			effect = view.OwnArt{}.Effect(name)
			effect.Textures = g.furniture.Tiles[protocol.White:][:1]
		}
		effect.Name = name
		g.effects[name] = effect
	}
}

// Figure implements [view.Art]. A unit with no art looks like its avatar.
func (g *gallery) Figure(c *tactics.Card, owner tactics.Seat) protocol.Figure {
	if figure, ok := g.figures[keyOf(c.Name)]; ok && c.Kind != tactics.AvatarCard {
		return figure
	}
	return g.avatars[owner.Index()]
}

// Portrait implements [view.Art].
func (g *gallery) Portrait(c *tactics.Card) []string {
	if frames, ok := g.portraits[keyOf(c.Name)]; ok {
		return frames
	}
	return idleFrames(g.Figure(c, tactics.Player1))
}

// Effect implements [view.Art].
func (g *gallery) Effect(name protocol.Effect) protocol.EffectAnimation { return g.effects[name] }

// Furniture implements [view.Art].
func (g *gallery) Furniture() *view.Furniture { return &g.furniture }
