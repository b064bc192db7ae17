// Command fit fits the weights and the threshold of package ground on goals generated over real pages,
// and measures them on sites left out of the fit. `make fit` runs it; docs/scorer.md explains it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/saccade-run/saccade/decider/internal/ground"
)

const (
	figuresStart = "<!-- make fit writes from here -->\n"
	figuresEnd   = "<!-- to here -->"
)

func main() {
	weights := flag.String("weights", "", "write the model to this `file`")
	docs := flag.String("docs", "", "put the figures into this Markdown `file`")
	misses := flag.Bool("misses", false, "list the goals that were answered wrongly or not at all")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*weights, *docs, *misses); err != nil {
		log.Fatal("fit: ", err)
	}
}

func run(weights, docs string, misses bool) error {
	sites, err := loadSites()
	if err != nil {
		return err
	}
	examples := generate(sites)
	model, outcomes := train(examples), leaveOneOut(sites, examples)
	if misses {
		listMisses(outcomes)
	}
	figures := report(model, outcomes)
	fmt.Print(figures)
	if weights != "" {
		file, err := model.File()
		if err != nil {
			return err
		}
		if err := os.WriteFile(weights, file, 0o644); err != nil {
			return err
		}
	}
	if docs == "" {
		return nil
	}
	return replaceFigures(docs, figures)
}

func listMisses(outcomes []outcome) {
	for _, o := range outcomes {
		verdict := "missed"
		if o.taken {
			verdict = "wrong"
		}
		if o.taken && !o.right || !o.taken && o.target == present {
			fmt.Printf("%s\t%s\t%s\t%s\tmeant %s (%s)\t%.2f for %s\n",
				verdict, o.site, o.wording, o.text, ground.Label(o.meant), o.target, o.p, ground.Label(o.likeliest))
		}
	}
}

func replaceFigures(file, figures string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(text), figuresStart)
	_, after, ok := strings.Cut(rest, figuresEnd)
	if !ok {
		return fmt.Errorf("%s lacks the lines %q and %q", file, figuresStart, figuresEnd)
	}
	return os.WriteFile(file, []byte(before+figuresStart+"\n"+figures+"\n"+figuresEnd+after), 0o644)
}
