package goal

// does reports whether a segment's likeliest reading has one of the actions.
func (s *segment) does(actions ...Action) bool {
	readings := s.readings()
	if s.ready != nil {
		readings = s.ready.Readings
	}
	return len(readings) > 0 && readings[0].is(actions...)
}

// fills reports whether a segment is an order that gives a control a value.
func (s *segment) fills() bool {
	return s.does(Fill, Set, Choose, Tick, Untick, Clear, Toggle) && (s.ready != nil || !isStatement(s.Phrase))
}

// sends reports whether a segment looks like the sending of a form.
func (s *segment) sends() bool {
	if s.does(Submit, Login, Press) {
		return true
	}
	return s.does(Click, Command, Name) && lastWord.Starts(s.readings()[0].Target.withoutArticle().tokens)
}

func (s *segment) likeliest() Reading {
	if readings := s.readings(); len(readings) > 0 {
		return readings[0]
	}
	return Reading{}
}
