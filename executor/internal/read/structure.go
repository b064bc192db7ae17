package read

import (
	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/executor/internal/locate"
	executorv1alpha1 "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// structure is what the script says of a document's build. A kept capture shares it, so it is never changed.
type structure struct {
	Areas   []*saccadev1.Area          `json:"areas"`
	Runs    []*executorv1alpha1.Run    `json:"runs"`
	Values  []*saccadev1.LabelledValue `json:"values"`
	Kinship []int32                    `json:"kinship"`
}

// addStructure numbers a document's areas and lists on from those before it, and places them in the top viewport.
func (j *joiner) addStructure(s structure, matrix locate.Matrix) {
	areas, lists := int32(len(j.capture.GetAreas())), j.lists
	for _, area := range s.Areas {
		area = proto.CloneOf(area)
		if area.Number += areas; area.GetParent() != 0 {
			area.Parent += areas
		}
		j.capture.Areas = append(j.capture.Areas, area)
	}
	for _, run := range s.Runs {
		if lists != 0 || matrix != locate.Identity {
			run = proto.CloneOf(run)
			run.Number += lists
			placeCells(run.GetHeads(), matrix)
			for _, record := range run.GetRecords() {
				placeCells(record.GetCells(), matrix)
			}
		}
		j.capture.Runs, j.lists = append(j.capture.Runs, run), max(j.lists, run.GetNumber())
	}
	j.capture.Values = append(j.capture.Values, s.Values...)
}

func placeCells(cells []*executorv1alpha1.Cell, matrix locate.Matrix) {
	for _, cell := range cells {
		box := matrix.Box(&saccadev1.Box{X: cell.GetX(), Width: cell.GetWidth()})
		cell.X, cell.Width = box.GetX(), box.GetWidth()
	}
}
