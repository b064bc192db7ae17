package command

import "github.com/spf13/pflag"

// onByDefault is a pair of flags, --NAME and --no-NAME, for something that a run does unless told not to.
type onByDefault struct {
	name    string
	yes, no bool
}

func (s *onByDefault) define(f *pflag.FlagSet, name, does string) {
	s.name = name
	f.BoolVar(&s.yes, name, true, does)
	f.BoolVar(&s.no, "no-"+name, false, "never "+does)
}

func (s *onByDefault) off(f *pflag.FlagSet) (bool, error) {
	if f.Changed(s.name) && f.Changed("no-"+s.name) && s.yes == s.no {
		return false, clash(s.name, "no-"+s.name)
	}
	return s.no || !s.yes, nil
}
