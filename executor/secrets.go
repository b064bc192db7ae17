package executor

import (
	"context"
	"slices"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"

	"github.com/saccade-run/saccade/executor/internal/vault"
	pb "github.com/saccade-run/saccade/proto/saccade/executor/v1alpha1"
	"github.com/saccade-run/saccade/services/caller"
	"github.com/saccade-run/saccade/services/config"
	"github.com/saccade-run/saccade/services/origins"
	"github.com/saccade-run/saccade/services/secrets"
)

func (s *server) DeclareSecrets(ctx context.Context, request *pb.DeclareSecretsRequest) (*pb.DeclareSecretsResponse, error) {
	found, err := s.sessions.Get(request.GetSessionId())
	if err != nil {
		return nil, err
	}
	if err := secrets.Check(request.GetSecrets()); err != nil {
		return nil, err
	}
	wanted, err := origins.Parse(request.GetOrigins())
	if err != nil {
		return nil, err
	}
	settings, err := s.config.For(nil)
	if err != nil {
		return nil, err
	}
	var declared []vault.Secret
	for _, given := range request.GetSecrets() {
		secret := vault.Secret{Name: given.GetName(), Value: given.GetValue(), Origins: wanted}
		if given.GetFromOperator() {
			if secret, err = vault.Folder(settings.Path(config.SecretsDir)).Get(given.GetName(), caller.Owner(ctx), wanted); err != nil {
				return nil, err
			}
		}
		declared = append(declared, secret)
	}
	for _, given := range request.GetFound() {
		declared = append(declared, vault.Secret{
			Name: given.GetName(), Value: given.GetValue(), Origins: wanted, Anywhere: given.GetAnywhere(),
			Unmasked: given.GetUnmasked() || secrets.CheckValue(given.GetName(), given.GetValue()) != nil,
		})
	}
	if err := found.Tabs.Secrets.Declare(declared, request.GetMore()); err != nil {
		return nil, err
	}
	if len(declared) > 0 {
		found.Tabs.WatchCanvases()
	}
	return &pb.DeclareSecretsResponse{Url: found.Describe().GetUrl()}, nil
}

// masking registers a service so that every unary answer about a session, and every error, is masked.
// A method that is added later is covered without knowing of it.
type masking struct {
	grpc.ServiceRegistrar
	server *server
}

func (m masking) RegisterService(described *grpc.ServiceDesc, service any) {
	masked := *described
	masked.Methods = slices.Clone(described.Methods)
	for i, method := range described.Methods {
		masked.Methods[i].Handler = func(service any, ctx context.Context, decode func(any) error, outer grpc.UnaryServerInterceptor) (any, error) {
			// Innermost, so that what the server logs and traces of an error is masked too.
			return method.Handler(service, ctx, decode, func(ctx context.Context, request any, info *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
				if outer == nil {
					return m.mask(handle)(ctx, request)
				}
				return outer(ctx, request, info, m.mask(handle))
			})
		}
	}
	m.ServiceRegistrar.RegisterService(&masked, service)
}

func (m masking) mask(handle grpc.UnaryHandler) grpc.UnaryHandler {
	return func(ctx context.Context, request any) (any, error) {
		about, ok := request.(interface{ GetSessionId() string })
		if !ok {
			return handle(ctx, request)
		}
		// Found first, for the session may be closed before the answer is ready.
		found, missing := m.server.sessions.Get(about.GetSessionId())
		response, err := handle(ctx, request)
		if missing != nil {
			return response, err
		}
		masker := found.Tabs.Secrets.Masker()
		if err != nil {
			return nil, masker.Error(err)
		}
		return masker.Message(response.(proto.Message)), nil
	}
}
