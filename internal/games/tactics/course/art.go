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

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/view"
	"gamehall/source"
	"gamehall/tactics"
)

// templateArt is the art of a course project. Cards and units are filed by [keyOf] their name.
type templateArt struct {
	project   fs.FS
	textures  view.Textures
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

func (a *templateArt) load(project fs.FS, scriptImages []string) error {
	a.project = project
	a.figures = map[string]protocol.Figure{}
	a.portraits = map[string][]string{}
	a.textures.Other = a.existing(scriptImages)
	var tile protocol.Tile
	errs := []error{a.read(confFolder+"/tile.json", &tile)}
	a.textures.Tiles = a.existing(tile.Textures)
	if len(a.textures.Tiles) <= int(protocol.Red) {
		errs = append(errs, fmt.Errorf("%s/tile.json must name three images that are in %s", confFolder, assetsFolder))
	}
	for i := range a.avatars {
		var err error
		a.avatars[i], err = a.readFigure(avatarFile(i + 1))
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	units, _ := fs.Glob(project, confFolder+"/units/*.json") // fails only for a malformed pattern
	for _, name := range units {
		// One with no frames gets a stand-in, like a unit with no file.
		if figure, err := a.readFigure(name); err == nil {
			a.figures[keyOf(strings.TrimSuffix(path.Base(name), ".json"))] = figure
		}
	}
	cards, _ := fs.Glob(project, confFolder+"/cards/*.json")
	for _, name := range cards {
		errs = append(errs, a.readCard(name))
	}
	if len(a.textures.MiniCard) < 2 || len(a.textures.BigCard) == 0 {
		errs = append(errs, fmt.Errorf("no card in %s/cards names backgrounds that are in %s", confFolder, assetsFolder))
	}
	a.readEffects()
	return errors.Join(errs...)
}

// read ignores the fields that it does not know.
func (a *templateArt) read(name string, into any) error {
	data, err := fs.ReadFile(a.project, name)
	if err == nil {
		err = json.Unmarshal([]byte(source.Decode(name, data).Text()), into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// existing keeps the images that exist, since every one sent must be served.
func (a *templateArt) existing(images []string) []string {
	return slices.DeleteFunc(slices.Clone(images), func(image string) bool {
		info, err := fs.Stat(a.project, "app/"+image)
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
func (a *templateArt) readFigure(name string) (protocol.Figure, error) {
	var file struct {
		Animations struct {
			protocol.Animations
			FrameDIR string
		}
		Correction protocol.Correction
	}
	if err := a.read(name, &file); err != nil {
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
		frames := a.existing(framesOf(all, m.words, run.Frames, m.motion == protocol.Idle))
		run.FPS = cmp.Or(run.FPS, 8)
		if len(frames) == 0 {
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
		named := slices.DeleteFunc(slices.Clone(all), func(frame string) bool { return !strings.Contains(path.Base(frame), word) })
		if len(named) > 0 {
			return named
		}
	}
	first := stated[0]
	last := stated[1]
	if 0 <= first && first <= last && last < len(all) && (needed || last > 0) {
		return all[first : last+1]
	}
	return nil
}

func (a *templateArt) readCard(name string) error {
	var file struct {
		Cardname, UnitConfig string
		MiniCard             protocol.MiniCard
		BigCard              protocol.BigCard
	}
	if err := a.read(name, &file); err != nil {
		return err
	}
	key := keyOf(file.Cardname)
	if figure, ok := a.figures[keyOf(strings.TrimSuffix(path.Base(file.UnitConfig), ".json"))]; ok {
		a.figures[key] = figure
	}
	frames := file.MiniCard.Frames
	if at := file.MiniCard.Index; 0 < at && at < len(frames) {
		frames = slices.Concat(frames[at:], frames[:at]) // the still comes first
	}
	frames = a.existing(frames)
	if len(frames) > 0 {
		a.portraits[key] = frames
	} else if figure, ok := a.figures[key]; ok {
		a.portraits[key] = idleFrames(figure)
	}
	if mini := a.existing(file.MiniCard.Textures); len(mini) >= 2 {
		a.textures.MiniCard = mini
	}
	if big := a.existing(file.BigCard.Textures); len(big) > 0 {
		isSpell := file.BigCard.Attack < 0
		if isSpell || a.textures.BigSpell == nil {
			a.textures.BigSpell = big
		}
		if !isSpell || a.textures.BigCard == nil {
			a.textures.BigCard = big
		}
	}
	return nil
}

func idleFrames(f protocol.Figure) []string {
	return f.Animations.AllFrames[:f.Animations.Idle.Frames[1]+1]
}

// readEffects lets a lit tile stand in for an effect that the template lacks.
func (a *templateArt) readEffects() {
	a.effects = map[protocol.Effect]protocol.EffectAnimation{}
	for name, file := range effectFiles {
		var effect protocol.EffectAnimation
		err := a.read(confFolder+"/effects/"+file+".json", &effect)
		effect.Textures = a.existing(effect.Textures)
		if err != nil || len(effect.Textures) == 0 {
			effect = view.NewOwnArt("").Effect(name)
			effect.Textures = a.textures.Tiles[protocol.White:][:1]
		}
		effect.Name = name
		a.effects[name] = effect
	}
}

// Figure implements [view.Art]. A unit with no art looks like its avatar.
func (a *templateArt) Figure(c *tactics.Card, owner tactics.Seat) protocol.Figure {
	if figure, ok := a.figures[keyOf(cmp.Or(c.Art, c.Name))]; ok && c.ID != "avatar" {
		return figure
	}
	return a.avatars[owner.Index()]
}

// Portrait implements [view.Art].
func (a *templateArt) Portrait(c *tactics.Card) []string {
	if frames, ok := a.portraits[keyOf(cmp.Or(c.Art, c.Name))]; ok {
		return frames
	}
	return idleFrames(a.Figure(c, tactics.Player1))
}

// Effect implements [view.Art].
func (a *templateArt) Effect(name protocol.Effect) protocol.EffectAnimation { return a.effects[name] }

// Textures implements [view.Art].
func (a *templateArt) Textures() *view.Textures { return &a.textures }
