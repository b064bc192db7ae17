package output

import (
	"strings"
	"text/tabwriter"
)

// Table lays rows out in columns, a row a line.
func Table(rows [][]string) string {
	var b strings.Builder
	columns := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		_, _ = columns.Write([]byte(strings.Join(cells, "\t") + "\n"))
	}
	_ = columns.Flush() // a strings.Builder does not fail
	return b.String()
}
