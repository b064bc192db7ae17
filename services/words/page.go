package words

import saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"

// Area names a part of a page, such as `dialog "Delete invoice"`.
func Area(area *saccadev1.Area) string {
	return area.GetKind() + either(area.GetName() != "", " "+Quote(area.GetName()), "")
}
