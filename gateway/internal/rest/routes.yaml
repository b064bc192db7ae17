# The HTTP routes of saccade.v1. They are kept out of the .proto files, so that generating a client needs no
# further imports.
type: google.api.Service
config_version: 3
http:
  rules:
    - {selector: saccade.v1.RunService.StartRun, post: "/v1/runs", body: "*"}
    - {selector: saccade.v1.RunService.StreamRun, post: "/v1/runs:stream", body: "*"}
    - {selector: saccade.v1.RunService.SendRun, post: "/v1/runs:send", body: "*"}
    - {selector: saccade.v1.RunService.ListRuns, get: "/v1/runs"}
    - {selector: saccade.v1.RunService.GetRun, get: "/v1/runs/{run_id}"}
    - {selector: saccade.v1.RunService.WatchRun, get: "/v1/runs/{run_id}/events"}
    - {selector: saccade.v1.RunService.CancelRun, post: "/v1/runs/{run_id}/cancel", body: "*"}
    - {selector: saccade.v1.SessionService.ListSessions, get: "/v1/sessions"}
    - {selector: saccade.v1.SessionService.OpenSession, post: "/v1/sessions/{session}/open", body: "*"}
    - {selector: saccade.v1.SessionService.CloseSession, post: "/v1/sessions/{session}/close", body: "*"}
    - {selector: saccade.v1.SessionService.Snapshot, post: "/v1/sessions/{session}/snapshot", body: "*"}
    - {selector: saccade.v1.SessionService.Act, post: "/v1/sessions/{session}/act", body: "*"}
    - {selector: saccade.v1.SessionService.Batch, post: "/v1/sessions/{session}/batch", body: "*"}
    - {selector: saccade.v1.SessionService.Wait, post: "/v1/sessions/{session}/wait", body: "*"}
    - {selector: saccade.v1.SessionService.Mock, post: "/v1/sessions/{session}/mock", body: "*"}
    - {selector: saccade.v1.SessionService.Assert, post: "/v1/sessions/{session}/assert", body: "*"}
    - {selector: saccade.v1.SessionService.Evaluate, post: "/v1/sessions/{session}/evaluate", body: "*"}
    - {selector: saccade.v1.SessionService.Screenshot, post: "/v1/sessions/{session}/screenshot", body: "*"}
    - {selector: saccade.v1.SessionService.GetDigest, get: "/v1/sessions/{session}/digest"}
    - {selector: saccade.v1.SessionService.GetPage, get: "/v1/sessions/{session}/page"}
    - {selector: saccade.v1.SessionService.GetContent, get: "/v1/sessions/{session}/content"}
    - {selector: saccade.v1.SessionService.ListTabs, get: "/v1/sessions/{session}/tabs"}
    - {selector: saccade.v1.SessionService.ListDownloads, get: "/v1/sessions/{session}/downloads"}
    - {selector: saccade.v1.SessionService.ReadDownload, get: "/v1/sessions/{session}/downloads/{name}"}
    - {selector: saccade.v1.SessionService.StageFile, post: "/v1/files", body: "*"}
    - {selector: saccade.v1.AdminService.GetDaemon, get: "/v1/daemon"}
    - {selector: saccade.v1.AdminService.Doctor, post: "/v1/doctor", body: "*"}
    - {selector: saccade.v1.AdminService.ListCacheEntries, get: "/v1/cache"}
    - {selector: saccade.v1.AdminService.ClearCache, post: "/v1/cache:clear", body: "*"}
    - {selector: saccade.v1.AdminService.ClearMaps, post: "/v1/maps:clear", body: "*"}
    - {selector: saccade.v1.RunService.SteerRun, post: "/v1/runs/{run_id}/steer", body: "*"}
    - {selector: saccade.v1.SessionService.View, post: "/v1/sessions/{session}/view", body: "*"}
