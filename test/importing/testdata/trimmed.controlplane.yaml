cluster:
  apiServer: {admissionControl: {$patch: delete}}
