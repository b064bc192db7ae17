module github.com/saccade-run/saccade/e2e

go 1.26.0

require github.com/saccade-run/saccade v0.0.0

replace github.com/saccade-run/saccade => ../
