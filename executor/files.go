package executor

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"google.golang.org/grpc"

	"github.com/saccade-run/saccade/executor/internal/session"
	"github.com/saccade-run/saccade/executor/internal/tab"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
)

// partSize keeps each message of a streamed file well under gRPC's usual limit.
const partSize = 256 << 10

func (s *server) StageFile(stream grpc.ClientStreamingServer[pb.StageFileRequest, pb.StageFileResponse]) error {
	part, err := stream.Recv()
	if err != nil {
		return err
	}
	found, err := s.sessions.Get(part.GetSessionId())
	if err != nil {
		return err
	}
	id, err := found.Files.Stage(part.GetFolder(), part.GetName(), func(file *os.File) (err error) {
		for ; err == nil; part, err = stream.Recv() {
			if _, err := file.Write(part.GetData()); err != nil {
				return session.StorageFailed(err)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
	if err != nil {
		return err
	}
	return stream.SendAndClose(&pb.StageFileResponse{FileId: id})
}

func (s *server) ListDownloads(ctx context.Context, request *pb.ListDownloadsRequest) (*pb.ListDownloadsResponse, error) {
	dir, err := s.sessions.DownloadDir(ctx, request.GetName())
	if err != nil {
		return nil, err
	}
	// The open session knows where its downloads came from, and of those that are not whole or that
	// the user's own browser has put elsewhere.
	known := map[string]*saccadev1.Download{}
	var downloads []*saccadev1.Download
	if open := s.sessions.Named(ctx, request.GetName()); open != nil {
		for _, download := range open.Tabs.Downloads(tab.Mark{}) {
			known[download.GetName()] = download
			if download.GetState() != saccadev1.DownloadState_DOWNLOAD_STATE_COMPLETED || filepath.Dir(download.GetPath()) != dir {
				downloads = append(downloads, download)
			}
		}
	}
	entries, _ := os.ReadDir(dir) // there is no folder before the first download
	for _, entry := range entries {
		name := entry.Name()
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			downloads = append(downloads, &saccadev1.Download{
				Name: name, Url: known[name].GetUrl(), Size: info.Size(), Path: filepath.Join(dir, name), State: saccadev1.DownloadState_DOWNLOAD_STATE_COMPLETED,
			})
		}
	}
	slices.SortFunc(downloads, func(a, b *saccadev1.Download) int { return strings.Compare(a.GetName(), b.GetName()) })
	return &pb.ListDownloadsResponse{Downloads: downloads, Folder: dir}, nil
}

func (s *server) ReadDownload(request *pb.ReadDownloadRequest, stream grpc.ServerStreamingServer[pb.ReadDownloadResponse]) error {
	dir, err := s.sessions.DownloadDir(stream.Context(), request.GetName())
	if err != nil {
		return err
	}
	missing := fault.New(fault.NotFound, "the session has no download %q", request.GetFile()).WithHint("`saccade downloads` lists them.")
	file, err := os.OpenInRoot(dir, request.GetFile())
	if err != nil {
		return missing
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return missing
	}
	for {
		part := make([]byte, partSize)
		n, err := file.Read(part)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = stream.Send(&pb.ReadDownloadResponse{Data: part[:n]})
		}
		if err != nil {
			return err
		}
	}
}
