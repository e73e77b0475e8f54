# Laid over docker-compose.yml by the tests. It adds the way to their stand-ins, and changes nothing else.
x-reach-stand-ins: &reach-stand-ins
  volumes: ["${STAND_INS}:/stand-ins:ro"]
  environment: { NODE_OPTIONS: --import=/stand-ins/reach-stand-ins.mts }

services:
  intake: *reach-stand-ins
  researcher: *reach-stand-ins
  curriculum: *reach-stand-ins
  teacher: *reach-stand-ins
  reviewer: *reach-stand-ins
  sandbox: *reach-stand-ins
  meter: *reach-stand-ins
