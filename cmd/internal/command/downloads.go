package command

import (
	"strconv"

	"github.com/saccade-run/saccade/cmd/internal/daemon"
	"github.com/saccade-run/saccade/cmd/internal/output"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/words"
)

func downloadsCommand() command {
	return command{
		use: "downloads", summary: "List the files in the session's download folder",
		example: "saccade -s shop downloads", start: daemon.IfHomeUsed,
		run: func(c *call, _ []string) (output.Result, error) {
			var downloads []*saccadev1.Download
			for request := (&saccadev1.ListDownloadsRequest{Session: c.session}); ; {
				page, err := c.sessions.ListDownloads(c.ctx, request)
				downloads = append(downloads, page.GetDownloads()...)
				if request.PageToken = page.GetNextPageToken(); request.GetPageToken() == "" {
					return downloadsResult(downloads, page.GetFolder()), err
				}
			}
		},
	}
}

func downloadsResult(downloads []*saccadev1.Download, folder string) output.Result {
	listed := output.With("folder", folder).With("downloads", output.List(downloads, output.Fields))
	if len(downloads) == 0 {
		return output.Result{Text: "no downloads in " + folder, JSON: listed}
	}
	rows := [][]string{{"FILE", "BYTES", "STATE"}}
	for _, download := range downloads {
		rows = append(rows, []string{download.GetName(), strconv.FormatInt(download.GetSize(), 10), words.DownloadState(download)})
	}
	return output.Result{Text: "In " + folder + ":\n" + output.Table(rows), JSON: listed}
}
