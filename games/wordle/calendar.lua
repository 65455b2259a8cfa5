-- Arithmetic on dates such as "2030-01-31".

local calendar = {}

local MONTH_LENGTHS = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 }

---@param date string
---@return string
function calendar.day_before(date)
  local year, month, day = tonumber(date:sub(1, 4)), tonumber(date:sub(6, 7)), tonumber(date:sub(9, 10))
  if day > 1 then
    day = day - 1
  elseif month > 1 then
    local leap = year % 4 == 0 and (year % 100 ~= 0 or year % 400 == 0)
    month = month - 1
    day = month == 2 and leap and 29 or MONTH_LENGTHS[month]
  else
    year, month, day = year - 1, 12, 31
  end
  return ("%04d-%02d-%02d"):format(year, month, day)
end

return calendar
