---@meta component

---Parts with typed ports, and the connections between them.
---@class component
local component = {}

---Makes a definition, whose `new` makes instances.
---@param definition ComponentDefinition
---@return Component
function component.define(definition) end

---Makes `from` the only writer of `to`.
---@param from Property
---@param to Property
---@param options? ConnectOptions
function component.connect(from, to, options) end

---What `component.define` takes. A port is a type, or a type with options.
---@class ComponentDefinition: Options
---@field name string What messages call it
---@field inputs? table<string, DataType|PortOptions> Ports that it reads. One not connected reads its own property
---@field outputs? table<string, DataType|PortOptions> Ports that it alone writes
---@field state? table<string, DataType|PortOptions> Ports that it writes and others may set, such as a tank's level
---@field params? table<string, DataType|ParameterOptions|table<any, any>|any> What `new` takes: each a type, a type
---with options, or a plain default. Without this key it takes anything
---@field rate? number Updates a second; `dt` is then the time since the last (default every tick)
---@field init? fun(self: Component) Runs once, inside `new`
---@field update? fun(self: Component, dt: number) Runs every tick. `dt` is simulated seconds, and 0 in a pause

---A port with options, as in `{ T.Q, default = 0 }`.
---@class PortOptions: Options
---@field [1] DataType Its type
---@field default? any Its first value, unless its property has one (default the type's zero)
---@field path? string Its property, below the root (default its name, with `-` for `_`)
---@field required? boolean Warn if this input has neither a source nor a value at the first update
---@field multiple? boolean This input takes several sources, and reads as the list of their values
---@field queue? integer How many packets may wait for this input (default 1,024)
---@field tags? string[] Strings for MontiSim's program interface

---A parameter with options, as in `{ T.Q, default = 3000, above = 0 }`.
---@class ParameterOptions: Options
---@field [1] DataType Its type
---@field default? any Its value if `new` is given none
---@field optional? boolean It may be nil
---@field min? number It must be at least this
---@field above? number It must be more than this
---@field max? number It must be at most this

---How a connection carries its value.
---@class ConnectOptions: Options
---@field convert? boolean Convert between the units that the two names end in
---@field delay? boolean Deliver a tick later, which allows a loop

---What a port is connected to: one end, or a table of ends with `convert` or `delay`.
---@alias Wire Property|table

---A definition, and through it each of its instances, which is `self` in `init` and `update`.
---@class Component
---@field name string The definition's name
---@field inputs table<string, any> The inputs' values, by name
---@field outputs table<string, any> The outputs' values, which the component writes here
---@field state table<string, any> The state's values, likewise
---@field params table<string, any> What `new` was given, with the defaults
---@field root Node The node that its ports are under
---@field [string] any Fields and methods of your own
local Component = {}

---Makes an instance whose ports are properties under root.
---@param root Property
---@param params? table<string, any>
---@return Component
function Component.new(root, params) end

---Gives a port by its name.
---@param name string
---@return Port
function Component:port(name) end

---Connects ports by name, each in its own direction.
---@param ports table<string, Wire>
---@return Component self
function Component:wire(ports) end

---One port of an instance. It stands for its property wherever a path may.
---@class Port
local Port = {}

---Gives the port's property.
---@return Node
function Port:node() end

return component
