package rpc

import (
	"errors"
	"strings"

	"buf.build/go/protovalidate"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/services/fault"
)

// validate applies the rules that the contract states for a request.
func validate(request any) error {
	message, ok := request.(proto.Message)
	if !ok {
		return nil
	}
	err := protovalidate.Validate(message)
	invalid, ok := errors.AsType[*protovalidate.ValidationError](err)
	if !ok {
		return err
	}
	var broken []string
	for _, violation := range invalid.Violations {
		broken = append(broken, protovalidate.FieldPathString(violation.Proto.GetField())+": "+violation.Proto.GetMessage())
	}
	return fault.New(fault.InvalidArgument, "%s", strings.Join(broken, "; ")).
		WithHint("`grpcurl ADDRESS describe %s` shows the fields and their rules.", proto.MessageName(message))
}

type validatingStream struct{ grpc.ServerStream }

func (s validatingStream) RecvMsg(request any) error {
	if err := s.ServerStream.RecvMsg(request); err != nil {
		return err
	}
	return validate(request)
}
