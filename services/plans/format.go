package plans

import (
	"bytes"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/reflect/protoreflect"

	saccadev1 "github.com/saccade-run/saccade/proto/saccade/v1"
)

// Format gives a plan as the content of a file of that name: JSON for .json, and otherwise YAML.
func Format(plan *saccadev1.Plan, name string) []byte {
	root := &yaml.Node{Kind: yaml.SequenceNode}
	for _, step := range plan.GetSteps() {
		root.Content = append(root.Content, stepNode(step))
	}
	if plan.GetUrl() != "" {
		root = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode("url"), textNode(plan.GetUrl()), textNode("steps"), root}}
	}
	var out bytes.Buffer
	if strings.EqualFold(filepath.Ext(name), ".json") {
		_ = json.Indent(&out, []byte(asJSON(root)+"\n"), "", "  ") // it is valid
		return out.Bytes()
	}
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	_ = encoder.Encode(root) // the nodes are well formed, and a buffer takes all
	return out.Bytes()
}

// Line gives a step as JSON on one line.
func Line(step *saccadev1.PlanStep) string { return asJSON(stepNode(step)) }

func stepNode(step *saccadev1.PlanStep) *yaml.Node {
	if step.GetWords() != "" {
		return textNode(step.GetWords())
	}
	return messageNode(step.ProtoReflect())
}

func messageNode(message protoreflect.Message) *yaml.Node {
	node, all := &yaml.Node{Kind: yaml.MappingNode}, message.Descriptor().Fields()
	for i := range all.Len() {
		if field := all.Get(i); message.Has(field) {
			node.Content = append(node.Content, textNode(string(field.Name())), valueNode(message.Get(field)))
		}
	}
	return node
}

func valueNode(value protoreflect.Value) *yaml.Node {
	switch known := value.Interface().(type) {
	case protoreflect.Message:
		node := messageNode(known)
		node.Style = yaml.FlowStyle
		return node
	case protoreflect.Map:
		conditions, node := map[string]string{}, &yaml.Node{Kind: yaml.MappingNode}
		for column, condition := range known.Range {
			conditions[column.String()] = condition.String()
		}
		for _, column := range slices.Sorted(maps.Keys(conditions)) {
			node.Content = append(node.Content, textNode(column), textNode(conditions[column]))
		}
		return node
	case protoreflect.List:
		if _, steps := known.Get(0).Interface().(protoreflect.Message); steps {
			node := &yaml.Node{Kind: yaml.SequenceNode}
			for i := range known.Len() {
				step, _ := known.Get(i).Message().Interface().(*saccadev1.PlanStep)
				node.Content = append(node.Content, stepNode(step))
			}
			return node
		}
		if known.Len() == 1 {
			return valueNode(known.Get(0))
		}
		node := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for i := range known.Len() {
			node.Content = append(node.Content, valueNode(known.Get(i)))
		}
		return node
	case string:
		if known != "true" && known != "false" {
			return textNode(known)
		}
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: value.String()}
}

func textNode(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if strings.ContainsAny(text, "\n\t") { // as a block, it would not survive every editor
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

func asJSON(node *yaml.Node) string {
	var parts []string
	switch {
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			parts = append(parts, asJSON(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case node.Kind == yaml.MappingNode:
		for member := range slices.Chunk(node.Content, 2) {
			parts = append(parts, asJSON(member[0])+":"+asJSON(member[1]))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case node.Tag == "":
		return node.Value
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(node.Value) // any string can be
	return strings.TrimSpace(quoted.String())
}
