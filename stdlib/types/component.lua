---@meta component

---@class PortOptions
---@field [1] DataType
---@field default? any
---@field path? string where its property is, below the root
---@field required? boolean warn if nothing feeds this input
---@field multiple? boolean this input takes several sources, and reads as a list
---@field queue? integer how many packets may wait for this input
---@field tags? string[] for MontiSim

---@class ParameterOptions
---@field [1] DataType
---@field default? any
---@field optional? boolean it may be nil
---@field min? number
---@field above? number
---@field max? number

---@class ComponentDefinition
---@field name string
---@field inputs? table<string, DataType|PortOptions>
---@field outputs? table<string, DataType|PortOptions>
---@field state? table<string, DataType|PortOptions>
---@field params? table<string, DataType|ParameterOptions|any>
---@field rate? number updates a second; otherwise every tick
---@field init? fun(self: any)
---@field update? fun(self: any, dt: number)

---@class Port
local Port = {}

---@return Node
function Port:node() end

---A definition, and through it each of its instances.
---@class Component
---@field [string] any fields and methods of your own
---@field name string
---@field inputs table<string, any>
---@field outputs table<string, any>
---@field state table<string, any>
---@field params table<string, any>
---@field root Node
local Component = {}

---Makes an instance whose ports are properties under root.
---@param root Property
---@param params? table<string, any>
---@return Component
function Component.new(root, params) end

---@param name string
---@return Port
function Component:port(name) end

---Connects ports by name, each in its own direction. A table gives several ends, or connect's options.
---@param connections table<string, Property|table>
---@return Component self
function Component:wire(connections) end

local component = {}

---@param definition ComponentDefinition
---@return Component
function component.define(definition) end

---Makes one port or property feed another.
---@param from Property
---@param to Property
---@param options? { convert?: boolean, delay?: boolean }
function component.connect(from, to, options) end

return component
