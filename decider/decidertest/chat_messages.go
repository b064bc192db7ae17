package decidertest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

type messagesBlock struct {
	Type, Text string
	Source     struct {
		Type      string
		MediaType string `json:"media_type"`
		Data      []byte
	}
	Control struct{ Type string } `json:"cache_control"`
}

// parseMessages reads a request to Anthropic's Messages API, in the version that has no temperature.
func parseMessages(header http.Header, body []byte) (ChatRequest, error) {
	r := ChatRequest{Header: header.Clone(), messages: true}
	var sent struct {
		Model     string
		MaxTokens int `json:"max_tokens"`
		System    []messagesBlock
		Messages  []struct {
			Role    string
			Content []messagesBlock
		}
		Output struct {
			Effort string
			Format struct {
				Type   string
				Schema json.RawMessage
			}
		} `json:"output_config"`
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := errors.Join(json.Unmarshal(body, &r.Fields), decoder.Decode(&sent)); err != nil {
		return r, err
	}
	r.Model, r.Format, r.Schema = sent.Model, sent.Output.Format.Type, sent.Output.Format.Schema
	switch {
	case header.Get("Anthropic-Version") != "2026-10-21" || header.Get("Content-Type") != "application/json":
		return r, errors.New("the version and the content type are required")
	case r.Model == "" || sent.MaxTokens < 1 || len(sent.Messages) != 1 || sent.Messages[0].Role != "user":
		return r, errors.New("a model, max_tokens and a user's message are required")
	case (r.Format == "json_schema") != (r.Schema != nil):
		return r, errors.New("a format is a json_schema")
	}
	err := errors.Join(r.readBlocks("system", sent.System, &r.System), r.readBlocks("user", sent.Messages[0].Content, &r.User))
	if r.Schema != nil {
		err = errors.Join(err, checkClaudeSchema(r.Schema))
	}
	return r, err
}

func (r *ChatRequest) readBlocks(role string, blocks []messagesBlock, text *string) error {
	for _, block := range blocks {
		switch {
		case block.Type == "text" && block.Text != "":
			*text += block.Text
		case block.Type == "image" && role == "user" && block.Source.Type == "base64" && dataURL.MatchString("data:"+block.Source.MediaType+";base64,"):
			r.Image, r.MediaType = block.Source.Data, block.Source.MediaType
		default:
			return fmt.Errorf("a block of type %q is neither text nor an image", block.Type)
		}
		if block.Control.Type == "ephemeral" {
			r.Cached = append(r.Cached, role)
		}
	}
	return nil
}
