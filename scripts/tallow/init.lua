-- The library's entry. Loading it fills the public API; what it returns is all that the engine calls.

local build = require "tallow.build"

require "tallow.inventory"
require "tallow.motion"
require "tallow.scenes"
require "tallow.screens"
require "tallow.wordle"

return {
  build = build,
  act = require "tallow.actions",
  plan = require("tallow.commands").plan,
  plan_text = require("tallow.commands").plan_text,
  menu = require("tallow.dialogue").menu,
  heading = require("tallow.survey").heading,
  remark = require("tallow.speech").idle_remark,
  moves = require "tallow.moves",
  hint = require("tallow.hints").words,
  hints_allowed = require("tallow.hints").allowed,
  ui = require "tallow.ui.hooks",
  locate = require("tallow.bodies").locate,
  schema = require("tallow.schema").fields,
  inspection = require "tallow.inspection",
  registry = require "tallow.registry",
}
