version: v2
lint:
  use: [STANDARD]
  ignore_only:
    ENUM_VALUE_UPPER_SNAKE_CASE: [affect/v1/world.proto] # For CLOCK_REALTIME_.
breaking:
  use: [FILE]
