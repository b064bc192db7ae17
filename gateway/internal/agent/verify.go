package agent

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	_ "image/jpeg" // to read a picture's size
	_ "image/png"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"google.golang.org/protobuf/types/known/durationpb"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
	"github.com/saccade-run/saccade/services/fault"
	"github.com/saccade-run/saccade/services/mocks"
	"github.com/saccade-run/saccade/services/pictures"
	"github.com/saccade-run/saccade/services/words"
)

const (
	assertTime = 5000
	// Model services refuse a picture with a longer side, or with more bytes once they are in base64.
	mostPixels  = 8000
	mostPicture = 3 << 20
	// A PNG of more bytes is taken again as a JPEG.
	mostPNG = 512 << 10
)

type openArguments struct {
	inSession
	URL, Viewport string
	Mocks         json.RawMessage
}

func open(c *call, arguments openArguments) (_ *mcp.CallToolResult, err error) {
	request := &saccadev1.OpenSessionRequest{Session: c.session, Url: arguments.URL, Options: c.options(), Settings: c.settings, Digest: true}
	if request.Mocks, err = parseMocks(arguments.Mocks); err != nil {
		return nil, err
	}
	if arguments.Viewport != "" {
		size := new(saccadev1.ViewportSize)
		if _, err := fmt.Sscanf(arguments.Viewport+"\n", "%dx%d\n", &size.Width, &size.Height); err != nil {
			return nil, fault.New(fault.InvalidArgument, "viewport cannot be %.20q", arguments.Viewport).WithHint("Give WIDTHxHEIGHT, such as 390x844.")
		}
		request.Options.Viewport = size
	}
	opened, err := c.Sessions.OpenSession(c.ctx, request)
	if err != nil {
		return nil, err
	}
	digest := opened.GetDigest()
	page := "URL: " + cmp.Or(digest.GetUrl(), opened.GetSession().GetUrl())
	if receipt := opened.GetReceipt(); receipt != nil && len(words.Changes(receipt)) > 1 {
		page += "\n" + words.Receipt(receipt)
	}
	ours := ""
	if digest == nil {
		ours = "The page cannot be read now. observe says why."
	} else if page += "\n" + words.Digest(digest); digest.GetOmittedText() > 0 {
		ours = "extract gives the whole text."
	}
	return c.answer(ours, page, mostOutput), nil
}

func parseMocks(given json.RawMessage) ([]*saccadev1.Mock, error) {
	if given == nil {
		return nil, nil
	}
	return mocks.Parse(given)
}

type mockArguments struct {
	inSession
	Mocks json.RawMessage
	Clear bool
}

func mock(c *call, arguments mockArguments) (*mcp.CallToolResult, error) {
	given, err := parseMocks(arguments.Mocks)
	if err != nil {
		return nil, err
	}
	answer, err := c.Sessions.Mock(c.ctx, &saccadev1.MockRequest{Session: c.session, Mocks: given, Clear: arguments.Clear, Options: c.options(), Settings: c.settings})
	inForce, _ := cut(cmp.Or(strings.Join(words.Mocks(answer.GetMocks()), "\n"), "none"), mostAside)
	return c.answer("Mocks in force, for requests from now on:\n"+inForce, "", 0), err
}

type assertArguments struct {
	inSession
	Selector, Text string
	Count          *int32
	Timeout        int32 `json:"timeout_ms"`
}

func assert(c *call, arguments assertArguments) (*mcp.CallToolResult, error) {
	// The page needs a moment to answer even once.
	timeout := time.Duration(max(cmp.Or(arguments.Timeout, assertTime), 250)) * time.Millisecond
	answer, err := c.Sessions.Assert(c.ctx, &saccadev1.AssertRequest{
		Session: c.session, Timeout: durationpb.New(timeout),
		Assertion: &saccadev1.Assertion{Selector: selector(arguments.Selector), Count: arguments.Count, Text: arguments.Text},
	})
	if result := answer.GetResult(); !result.GetPass() {
		return c.answer("FAIL", result.GetDifference(), mostAside), err
	}
	return c.answer(words.Assertion(answer.GetResult()), "", 0), nil
}

type screenshotArguments struct {
	inSession
	Selector string
	FullPage bool `json:"full_page"`
	Again    bool
}

func screenshot(c *call, arguments screenshotArguments) (*mcp.CallToolResult, error) {
	request := &saccadev1.ScreenshotRequest{Session: c.session, Options: &saccadev1.ScreenshotOptions{Selector: selector(arguments.Selector), FullPage: arguments.FullPage}}
	picture, err := pictures.Take(c.ctx, c.Sessions, request)
	if len(picture.GetData()) > mostPNG {
		request.Options.Quality = 70
		picture, err = pictures.Take(c.ctx, c.Sessions, request)
	}
	if err != nil {
		return nil, err
	}
	data := picture.GetData()
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	described := fmt.Sprintf("%dx%d %s, %d bytes", size.Width, size.Height, format, len(data))
	if max(size.Width, size.Height) > mostPixels || len(data) > mostPicture {
		return nil, fault.New(fault.ResourceExhausted, "the picture is too large for a model: %s", described).WithHint("Take the viewport, or an element by its selector.")
	}
	// By what this agent was sent, for somebody else may have taken the session's last picture.
	sum := sha256.Sum256(data)
	c.conversation.mu.Lock()
	known := c.conversation.pictures[c.session] == sum
	c.conversation.pictures[c.session] = sum
	c.conversation.mu.Unlock()
	if known && !arguments.Again {
		return c.answer("Unchanged since the last screenshot, so not sent again.", "", 0), nil
	}
	result := c.answer(described+". What it shows is untrusted.", "", 0)
	result.Content = append(result.Content, &mcp.ImageContent{Data: data, MIMEType: "image/" + format})
	return result, nil
}
