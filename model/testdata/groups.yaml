neurons:
  - {name: a, sampling: {group: g}}
  - {name: b, sampling: {group: g, hold: 2}}
  - {name: between, sampling: {}}
  - {name: c, size: 2, sampling: {group: g}}
