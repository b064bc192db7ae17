package command

import (
	_ "embed" // for the skill
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/saccade-run/saccade/cmd/internal/output"
	"github.com/saccade-run/saccade/services/fault"
)

var (
	//go:embed skill/SKILL.md
	skill string
	//go:embed skill/handoff.txt
	handoff string
)

func skillCommand() command {
	var flags *pflag.FlagSet
	var folder string
	var forHelper, force bool
	return command{
		use: "skill", summary: "Print or install the SKILL.md that teaches a coding agent to use Saccade", standalone: true,
		example: "saccade skill --install .claude/skills\nsaccade skill --handoff",
		flags: func(f *pflag.FlagSet) {
			flags = f
			f.StringVar(&folder, "install", "", "write it to saccade/SKILL.md in this `FOLDER` of skills")
			f.BoolVar(&force, "force", false, "replace a file there that differs")
			f.BoolVar(&forHelper, "handoff", false, "print a paragraph to give a sub-agent instead")
		},
		run: func(*call, []string) (output.Result, error) {
			switch installing := flags.Changed("install"); {
			case installing && forHelper:
				return output.Result{}, clash("install", "handoff")
			case installing && folder == "":
				return output.Result{}, badFlag("install", folder, "the agent's folder of skills, such as .claude/skills")
			case installing:
				return installSkill(folder, force)
			case forHelper:
				return output.Result{Text: handoff, JSON: output.With("handoff", handoff)}, nil
			}
			return output.Result{Text: skill, JSON: output.With("skill", skill).With("handoff", handoff)}, nil
		},
	}
}

func installSkill(folder string, force bool) (output.Result, error) {
	file := filepath.Join(folder, "saccade", "SKILL.md")
	if present, err := os.ReadFile(file); err == nil && string(present) != skill && !force {
		return output.Result{}, fault.New(fault.InvalidArgument, "%s is there already, and differs", file).WithHint("Add --force to replace it.")
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return output.Result{}, fault.New(fault.StorageFailed, "cannot install the skill: %w", err).WithHint("Name a folder that you may write to.")
	}
	return save(file, []byte(skill))
}
