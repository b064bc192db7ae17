package sitemap

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

func TestAMapStaysSmallAndKeepsTheNewest(t *testing.T) {
	for _, labels := range [][]string{nil, slices.Repeat([]string{strings.Repeat("x", maxName)}, 2*maxLabels)} {
		site := Of("https://shop.example", nil)
		for i := range 2 * maxPlaces {
			site = merge(site, Of("", []*saccadev1.Place{{Way: []string{strconv.Itoa(i)}, Labels: labels}}).GetPlaces())
		}
		newest := site.GetPlaces()[0]
		if len(site.GetPlaces()) > maxPlaces || proto.Size(site) > maxSize+1024 || len(newest.GetLabels()) > maxLabels || newest.GetWay()[0] != strconv.Itoa(2*maxPlaces-1) {
			t.Errorf("%d places in %d bytes, and first %v", len(site.GetPlaces()), proto.Size(site), newest.GetWay())
		}
	}
}
