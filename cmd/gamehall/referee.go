package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gamehall/internal/cli"
	"gamehall/internal/games/tactics/referee"
	"gamehall/internal/hall/match"
	"gamehall/source"
)

// fruitlessGames is how many in a row may reach no new rule, before the referee stops.
const fruitlessGames = 4

type refereeFlags struct {
	limit         time.Duration
	template, out string
	skip          []string
	asJSON        bool
}

func refereeCommand() *cobra.Command {
	var flags refereeFlags
	command := &cobra.Command{
		Use: "referee URL|FILE", Short: "Test a card game's back end against the rules, or judge a transcript", Args: cobra.ExactArgs(1),
		Example: "  gamehall referee ws://localhost:9000/gamews --out report",
		PreRunE: func(*cobra.Command, []string) error {
			if flags.limit <= 0 {
				return errors.New("--for must be a length of time, such as 90s or 20m")
			}
			return referee.CheckRules(flags.skip)
		},
		RunE: cli.AsFailure(func(command *cobra.Command, args []string) error { return flags.run(command.Context(), args[0]) }),
	}
	command.Flags().DurationVar(&flags.limit, "for", 5*time.Minute, "the longest to play; it stops sooner once more play reaches no new rule")
	command.Flags().StringVar(&flags.template, "template", "", "the team's project `folder`, which says which sprite is which card")
	command.Flags().StringSliceVar(&flags.skip, "skip", nil, "a `rule` that the course defines differently; repeatable")
	command.Flags().StringVar(&flags.out, "out", "", "`folder` for report.html, rules.csv, junit.xml and each game's transcript")
	command.Flags().BoolVar(&flags.asJSON, "json", false, "print the report as JSON")
	var ids []string
	for _, rule := range referee.Rules() {
		ids = append(ids, rule.ID)
	}
	cli.Offer(command, "skip", ids)
	return command
}

func (f *refereeFlags) run(ctx context.Context, from string) error {
	options := referee.Options{Skip: f.skip}
	if f.template != "" {
		options.Template = os.DirFS(f.template)
	}
	if f.out != "" {
		if err := os.MkdirAll(f.out, 0o777); err != nil {
			return err
		}
	}
	judge := f.judgeFile
	if strings.Contains(from, "://") {
		judge = f.play
	}
	report, err := judge(ctx, from, options)
	if err != nil {
		return err
	}
	if f.asJSON {
		err = json.NewEncoder(os.Stdout).Encode(report)
	} else {
		err = report.WriteText(os.Stdout)
	}
	if err := errors.Join(err, f.save(report)); err != nil {
		return err
	}
	if len(report.Problems) > 0 {
		return errors.New(source.Printable(report.Problems[0].Says))
	}
	if !report.Passed() {
		return errors.New("the back end breaks the rules")
	}
	return nil
}

func (f *refereeFlags) judgeFile(_ context.Context, name string, options referee.Options) (*referee.Report, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%w\nTo play against a back end, give its socket, such as ws://localhost:9000/gamews", err)
	}
	defer file.Close()
	report, err := referee.Judge(file, options)
	if err != nil {
		return nil, fmt.Errorf("cannot judge %s: %w", name, err)
	}
	return report, nil
}

func (f *refereeFlags) play(ctx context.Context, from string, options referee.Options) (*referee.Report, error) {
	address, err := url.Parse(from)
	if err != nil || address.Scheme != "ws" && address.Scheme != "wss" {
		return nil, fmt.Errorf("%s is not a socket's URL, such as ws://localhost:9000/gamews", from)
	}
	// Ctrl+C ends the play, and there is still a report.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, f.limit)
	defer cancel()
	m := referee.Match{Options: options, Dial: referee.Dialer(address, nil), Seed: match.RandomSeed(), Fruitless: fruitlessGames}
	if f.out != "" {
		m.Begin = f.clearTranscripts
		m.Transcript = f.newTranscript
	}
	began := time.Now()
	m.Progress = func(game, round int, sofar *referee.Report) {
		fmt.Fprintf(os.Stderr, "%6v  game %d, round %d: %s\n", time.Since(began).Round(time.Second), game, round, sofar.Summary())
	}
	fmt.Fprintf(os.Stderr, "Playing against %s for up to %v. Ctrl+C stops early, with a report.\n", address.Host, f.limit)
	return referee.Play(ctx, m)
}

func (f *refereeFlags) newTranscript(game int) (io.WriteCloser, error) {
	return os.Create(filepath.Join(f.out, fmt.Sprintf("game-%d.jsonl", game)))
}

var transcriptName = regexp.MustCompile(`^game-\d+\.jsonl$`)

// clearTranscripts removes an earlier run's, which the new report would not fit.
func (f *refereeFlags) clearTranscripts() error {
	files, err := os.ReadDir(f.out)
	for _, file := range files {
		if transcriptName.MatchString(file.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(f.out, file.Name())))
		}
	}
	return err
}

func (f *refereeFlags) save(report *referee.Report) error {
	if f.out == "" {
		return nil
	}
	writers := map[string]func(io.Writer) error{"report.html": report.WriteHTML, "rules.csv": report.WriteCSV, "junit.xml": report.WriteJUnit}
	for name, write := range writers {
		file, err := os.Create(filepath.Join(f.out, name))
		if err != nil {
			return err
		}
		if err := errors.Join(write(file), file.Close()); err != nil {
			return err
		}
	}
	fmt.Fprintln(os.Stderr, "The boards and clicks are in", filepath.Join(f.out, "report.html"))
	return nil
}
