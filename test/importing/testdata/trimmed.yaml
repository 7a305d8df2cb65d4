# A config from years ago, or one that was pared down: it lacks what Talos's generator now turns on.
machine:
  features: {hostDNS: {$patch: delete}}
  kubelet: {defaultRuntimeSeccompProfileEnabled: {$patch: delete}, disableManifestsDirectory: {$patch: delete}}
cluster:
  discovery: {$patch: delete}
  network: {cni: {name: custom, urls: ["https://example.org/cni.yaml"]}}
