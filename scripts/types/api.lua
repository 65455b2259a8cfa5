---@meta tallow.api
-- The table of public globals, which the library fills. scripts/definitions describes them.

---@type table<string, any>
local api

return api
