-- wrk script: posts the lines of a file in turn. Arguments: the file and the token.
local prepared, turn = {}, 0

function init(args)
  local headers = { Authorization = "Bearer " .. args[2] }
  for body in io.lines(args[1]) do
    prepared[#prepared + 1] = wrk.format("POST", nil, headers, body)
  end
end

function request()
  turn = turn % #prepared + 1
  return prepared[turn]
end

function done(summary)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  io.write(string.format("%d %d\n", summary.requests, failed))
end
