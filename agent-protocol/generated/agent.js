/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "protobufjs/minimal.js";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["default"] || ($protobuf.roots["default"] = {});

export const usher = $root.usher = (() => {

    /**
     * Namespace usher.
     * @exports usher
     * @namespace
     */
    const usher = {};

    usher.agent = (function() {

        /**
         * Namespace agent.
         * @memberof usher
         * @namespace
         */
        const agent = {};

        agent.v1 = (function() {

            /**
             * Namespace v1.
             * @memberof usher.agent
             * @namespace
             */
            const v1 = {};

            v1.AgentMessage = (function() {

                /**
                 * Properties of an AgentMessage.
                 * @typedef {Object} usher.agent.v1.AgentMessage.$Properties
                 * @property {usher.agent.v1.Hello.$Properties|null} [hello] AgentMessage hello
                 * @property {usher.agent.v1.Roster.$Properties|null} [roster] AgentMessage roster
                 * @property {usher.agent.v1.Change.$Properties|null} [change] AgentMessage change
                 * @property {usher.agent.v1.SwitchRequest.$Properties|null} [switchRequest] AgentMessage switchRequest
                 * @property {"hello"|"roster"|"change"|"switchRequest"} [body] AgentMessage body
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an AgentMessage.
                 * @memberof usher.agent.v1
                 * @interface IAgentMessage
                 * @augments usher.agent.v1.AgentMessage.$Properties
                 * @deprecated Use usher.agent.v1.AgentMessage.$Properties instead.
                 */

                /**
                 * Narrowed shape of an AgentMessage.
                 * @typedef {{
                 *   hello?: usher.agent.v1.Hello.$Shape|null;
                 *   roster?: usher.agent.v1.Roster.$Shape|null;
                 *   change?: usher.agent.v1.Change.$Shape|null;
                 *   switchRequest?: usher.agent.v1.SwitchRequest.$Shape|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; hello?: null; roster?: null; change?: null; switchRequest?: null }|{ body?: "hello"; hello: usher.agent.v1.Hello.$Shape; roster?: null; change?: null; switchRequest?: null }|{ body?: "roster"; hello?: null; roster: usher.agent.v1.Roster.$Shape; change?: null; switchRequest?: null }|{ body?: "change"; hello?: null; roster?: null; change: usher.agent.v1.Change.$Shape; switchRequest?: null }|{ body?: "switchRequest"; hello?: null; roster?: null; change?: null; switchRequest: usher.agent.v1.SwitchRequest.$Shape })
                 * )} usher.agent.v1.AgentMessage.$Shape
                 */

                /**
                 * Constructs a new AgentMessage.
                 * @memberof usher.agent.v1
                 * @classdesc Represents an AgentMessage.
                 * @constructor
                 * @param {usher.agent.v1.AgentMessage.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const AgentMessage = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * AgentMessage hello.
                 * @member {usher.agent.v1.Hello|null} hello
                 * @memberof usher.agent.v1.AgentMessage
                 * @instance
                 */
                AgentMessage.prototype.hello = null;

                /**
                 * AgentMessage roster.
                 * @member {usher.agent.v1.Roster|null} roster
                 * @memberof usher.agent.v1.AgentMessage
                 * @instance
                 */
                AgentMessage.prototype.roster = null;

                /**
                 * AgentMessage change.
                 * @member {usher.agent.v1.Change|null} change
                 * @memberof usher.agent.v1.AgentMessage
                 * @instance
                 */
                AgentMessage.prototype.change = null;

                /**
                 * AgentMessage switchRequest.
                 * @member {usher.agent.v1.SwitchRequest|null} switchRequest
                 * @memberof usher.agent.v1.AgentMessage
                 * @instance
                 */
                AgentMessage.prototype.switchRequest = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * AgentMessage body.
                 * @member {"hello"|"roster"|"change"|"switchRequest"|undefined} body
                 * @memberof usher.agent.v1.AgentMessage
                 * @instance
                 */
                $Object.defineProperty(AgentMessage.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["hello", "roster", "change", "switchRequest"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified AgentMessage message. Does not implicitly {@link usher.agent.v1.AgentMessage.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.AgentMessage
                 * @static
                 * @param {usher.agent.v1.AgentMessage.$Properties} message AgentMessage message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                AgentMessage.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.hello != null && $Object.hasOwnProperty.call(message, "hello"))
                        $root.usher.agent.v1.Hello.encode(message.hello, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.roster != null && $Object.hasOwnProperty.call(message, "roster"))
                        $root.usher.agent.v1.Roster.encode(message.roster, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.change != null && $Object.hasOwnProperty.call(message, "change"))
                        $root.usher.agent.v1.Change.encode(message.change, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.switchRequest != null && $Object.hasOwnProperty.call(message, "switchRequest"))
                        $root.usher.agent.v1.SwitchRequest.encode(message.switchRequest, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an AgentMessage message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.AgentMessage
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.AgentMessage & usher.agent.v1.AgentMessage.$Shape} AgentMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                AgentMessage.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.AgentMessage();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                message.hello = $root.usher.agent.v1.Hello.decode(reader, reader.size(), $undefined, _depth + 1, message.hello);
                                message.body = "hello";
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                message.roster = $root.usher.agent.v1.Roster.decode(reader, reader.size(), $undefined, _depth + 1, message.roster);
                                message.body = "roster";
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                message.change = $root.usher.agent.v1.Change.decode(reader, reader.size(), $undefined, _depth + 1, message.change);
                                message.body = "change";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.switchRequest = $root.usher.agent.v1.SwitchRequest.decode(reader, reader.size(), $undefined, _depth + 1, message.switchRequest);
                                message.body = "switchRequest";
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return AgentMessage;
            })();

            v1.CoordinatorMessage = (function() {

                /**
                 * Properties of a CoordinatorMessage.
                 * @typedef {Object} usher.agent.v1.CoordinatorMessage.$Properties
                 * @property {usher.agent.v1.Table.$Properties|null} [table] CoordinatorMessage table
                 * @property {usher.agent.v1.Loads.$Properties|null} [loads] CoordinatorMessage loads
                 * @property {usher.agent.v1.Leaving.$Properties|null} [leaving] CoordinatorMessage leaving
                 * @property {usher.agent.v1.Warn.$Properties|null} [warn] CoordinatorMessage warn
                 * @property {usher.agent.v1.Transfer.$Properties|null} [transfer] CoordinatorMessage transfer
                 * @property {usher.agent.v1.SwitchReply.$Properties|null} [switchReply] CoordinatorMessage switchReply
                 * @property {usher.agent.v1.Settled.$Properties|null} [settled] CoordinatorMessage settled
                 * @property {usher.agent.v1.Move.$Properties|null} [move] CoordinatorMessage move
                 * @property {usher.agent.v1.Resync.$Properties|null} [resync] CoordinatorMessage resync
                 * @property {usher.agent.v1.Heartbeat.$Properties|null} [heartbeat] CoordinatorMessage heartbeat
                 * @property {usher.agent.v1.Announce.$Properties|null} [announce] CoordinatorMessage announce
                 * @property {"table"|"loads"|"leaving"|"warn"|"transfer"|"switchReply"|"settled"|"move"|"resync"|"heartbeat"|"announce"} [body] CoordinatorMessage body
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a CoordinatorMessage.
                 * @memberof usher.agent.v1
                 * @interface ICoordinatorMessage
                 * @augments usher.agent.v1.CoordinatorMessage.$Properties
                 * @deprecated Use usher.agent.v1.CoordinatorMessage.$Properties instead.
                 */

                /**
                 * Narrowed shape of a CoordinatorMessage.
                 * @typedef {{
                 *   table?: usher.agent.v1.Table.$Shape|null;
                 *   loads?: usher.agent.v1.Loads.$Shape|null;
                 *   leaving?: usher.agent.v1.Leaving.$Shape|null;
                 *   warn?: usher.agent.v1.Warn.$Shape|null;
                 *   transfer?: usher.agent.v1.Transfer.$Shape|null;
                 *   switchReply?: usher.agent.v1.SwitchReply.$Shape|null;
                 *   settled?: usher.agent.v1.Settled.$Shape|null;
                 *   move?: usher.agent.v1.Move.$Shape|null;
                 *   resync?: usher.agent.v1.Resync.$Shape|null;
                 *   heartbeat?: usher.agent.v1.Heartbeat.$Shape|null;
                 *   announce?: usher.agent.v1.Announce.$Shape|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; table?: null; loads?: null; leaving?: null; warn?: null; transfer?: null; switchReply?: null; settled?: null; move?: null; resync?: null; heartbeat?: null; announce?: null }|{ body?: "table"; table: usher.agent.v1.Table.$Shape; loads?: null; leaving?: null; warn?: null; transfer?: null; switchReply?: null; settled?: null; move?: null; resync?: null; heartbeat?: null; announce?: null }|{ body?: "loads"; table?: null; loads: usher.agent.v1.Loads.$Shape; leaving?: null; warn?: null; transfer?: null; switchReply?: null; settled?: null; move?: null; resync?: null; heartbeat?: null; announce?: null }|{ body?: "leaving"; table?: null; loads?: null; leaving: usher.agent.v1.Leaving.$Shape; warn?: null; transfer?: null; switchReply?: null; settled?: null; move?: null; resync?: null; heartbeat?: null; announce?: null }|{ body?: "warn"; table?: null; loads?: null; leaving?: null; warn: usher.agent.v1.Warn.$Shape; transfer?: null; switchReply?: null; settled?: null; move?: null; resync?: null; heartbeat?: null; announce?: null }|{ body?: "transfer"; table?: null; loads?: null; leaving?: null; warn?: null; transfer: usher.agent.v1.Transfer.$Shape; switchReply?: null; settled?: null; move?: null; resync?: null; heartbeat?: null; announce?: null }|{ body?: "switchReply"; table?: null; loads?: null; leaving?: null; warn?: null; transfer?: null; switchReply: usher.agent.v1.SwitchReply.$Shape; settled?: null; move?: null; resync?: null; heartbeat?: null; announce?: null }|{ body?: "settled"; table?: null; loads?: null; leaving?: null; warn?: null; transfer?: null; switchReply?: null; settled: usher.agent.v1.Settled.$Shape; move?: null; resync?: null; heartbeat?: null; announce?: null }|{ body?: "move"; table?: null; loads?: null; leaving?: null; warn?: null; transfer?: null; switchReply?: null; settled?: null; move: usher.agent.v1.Move.$Shape; resync?: null; heartbeat?: null; announce?: null }|{ body?: "resync"; table?: null; loads?: null; leaving?: null; warn?: null; transfer?: null; switchReply?: null; settled?: null; move?: null; resync: usher.agent.v1.Resync.$Shape; heartbeat?: null; announce?: null }|{ body?: "heartbeat"; table?: null; loads?: null; leaving?: null; warn?: null; transfer?: null; switchReply?: null; settled?: null; move?: null; resync?: null; heartbeat: usher.agent.v1.Heartbeat.$Shape; announce?: null }|{ body?: "announce"; table?: null; loads?: null; leaving?: null; warn?: null; transfer?: null; switchReply?: null; settled?: null; move?: null; resync?: null; heartbeat?: null; announce: usher.agent.v1.Announce.$Shape })
                 * )} usher.agent.v1.CoordinatorMessage.$Shape
                 */

                /**
                 * Constructs a new CoordinatorMessage.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a CoordinatorMessage.
                 * @constructor
                 * @param {usher.agent.v1.CoordinatorMessage.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const CoordinatorMessage = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * CoordinatorMessage table.
                 * @member {usher.agent.v1.Table|null} table
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.table = null;

                /**
                 * CoordinatorMessage loads.
                 * @member {usher.agent.v1.Loads|null} loads
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.loads = null;

                /**
                 * CoordinatorMessage leaving.
                 * @member {usher.agent.v1.Leaving|null} leaving
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.leaving = null;

                /**
                 * CoordinatorMessage warn.
                 * @member {usher.agent.v1.Warn|null} warn
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.warn = null;

                /**
                 * CoordinatorMessage transfer.
                 * @member {usher.agent.v1.Transfer|null} transfer
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.transfer = null;

                /**
                 * CoordinatorMessage switchReply.
                 * @member {usher.agent.v1.SwitchReply|null} switchReply
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.switchReply = null;

                /**
                 * CoordinatorMessage settled.
                 * @member {usher.agent.v1.Settled|null} settled
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.settled = null;

                /**
                 * CoordinatorMessage move.
                 * @member {usher.agent.v1.Move|null} move
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.move = null;

                /**
                 * CoordinatorMessage resync.
                 * @member {usher.agent.v1.Resync|null} resync
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.resync = null;

                /**
                 * CoordinatorMessage heartbeat.
                 * @member {usher.agent.v1.Heartbeat|null} heartbeat
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.heartbeat = null;

                /**
                 * CoordinatorMessage announce.
                 * @member {usher.agent.v1.Announce|null} announce
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                CoordinatorMessage.prototype.announce = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * CoordinatorMessage body.
                 * @member {"table"|"loads"|"leaving"|"warn"|"transfer"|"switchReply"|"settled"|"move"|"resync"|"heartbeat"|"announce"|undefined} body
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @instance
                 */
                $Object.defineProperty(CoordinatorMessage.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["table", "loads", "leaving", "warn", "transfer", "switchReply", "settled", "move", "resync", "heartbeat", "announce"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified CoordinatorMessage message. Does not implicitly {@link usher.agent.v1.CoordinatorMessage.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @static
                 * @param {usher.agent.v1.CoordinatorMessage.$Properties} message CoordinatorMessage message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                CoordinatorMessage.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.table != null && $Object.hasOwnProperty.call(message, "table"))
                        $root.usher.agent.v1.Table.encode(message.table, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.loads != null && $Object.hasOwnProperty.call(message, "loads"))
                        $root.usher.agent.v1.Loads.encode(message.loads, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.leaving != null && $Object.hasOwnProperty.call(message, "leaving"))
                        $root.usher.agent.v1.Leaving.encode(message.leaving, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.warn != null && $Object.hasOwnProperty.call(message, "warn"))
                        $root.usher.agent.v1.Warn.encode(message.warn, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.transfer != null && $Object.hasOwnProperty.call(message, "transfer"))
                        $root.usher.agent.v1.Transfer.encode(message.transfer, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.switchReply != null && $Object.hasOwnProperty.call(message, "switchReply"))
                        $root.usher.agent.v1.SwitchReply.encode(message.switchReply, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
                    if (message.settled != null && $Object.hasOwnProperty.call(message, "settled"))
                        $root.usher.agent.v1.Settled.encode(message.settled, writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                    if (message.move != null && $Object.hasOwnProperty.call(message, "move"))
                        $root.usher.agent.v1.Move.encode(message.move, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                    if (message.resync != null && $Object.hasOwnProperty.call(message, "resync"))
                        $root.usher.agent.v1.Resync.encode(message.resync, writer.uint32(/* id 9, wireType 2 =*/74).fork(), _depth + 1).ldelim();
                    if (message.heartbeat != null && $Object.hasOwnProperty.call(message, "heartbeat"))
                        $root.usher.agent.v1.Heartbeat.encode(message.heartbeat, writer.uint32(/* id 10, wireType 2 =*/82).fork(), _depth + 1).ldelim();
                    if (message.announce != null && $Object.hasOwnProperty.call(message, "announce"))
                        $root.usher.agent.v1.Announce.encode(message.announce, writer.uint32(/* id 11, wireType 2 =*/90).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a CoordinatorMessage message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.CoordinatorMessage
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.CoordinatorMessage & usher.agent.v1.CoordinatorMessage.$Shape} CoordinatorMessage
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                CoordinatorMessage.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.CoordinatorMessage();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                message.table = $root.usher.agent.v1.Table.decode(reader, reader.size(), $undefined, _depth + 1, message.table);
                                message.body = "table";
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                message.loads = $root.usher.agent.v1.Loads.decode(reader, reader.size(), $undefined, _depth + 1, message.loads);
                                message.body = "loads";
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                message.leaving = $root.usher.agent.v1.Leaving.decode(reader, reader.size(), $undefined, _depth + 1, message.leaving);
                                message.body = "leaving";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                message.warn = $root.usher.agent.v1.Warn.decode(reader, reader.size(), $undefined, _depth + 1, message.warn);
                                message.body = "warn";
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                message.transfer = $root.usher.agent.v1.Transfer.decode(reader, reader.size(), $undefined, _depth + 1, message.transfer);
                                message.body = "transfer";
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                message.switchReply = $root.usher.agent.v1.SwitchReply.decode(reader, reader.size(), $undefined, _depth + 1, message.switchReply);
                                message.body = "switchReply";
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                message.settled = $root.usher.agent.v1.Settled.decode(reader, reader.size(), $undefined, _depth + 1, message.settled);
                                message.body = "settled";
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                message.move = $root.usher.agent.v1.Move.decode(reader, reader.size(), $undefined, _depth + 1, message.move);
                                message.body = "move";
                                continue;
                            }
                        case 9: {
                                if (wireType !== 2)
                                    break;
                                message.resync = $root.usher.agent.v1.Resync.decode(reader, reader.size(), $undefined, _depth + 1, message.resync);
                                message.body = "resync";
                                continue;
                            }
                        case 10: {
                                if (wireType !== 2)
                                    break;
                                message.heartbeat = $root.usher.agent.v1.Heartbeat.decode(reader, reader.size(), $undefined, _depth + 1, message.heartbeat);
                                message.body = "heartbeat";
                                continue;
                            }
                        case 11: {
                                if (wireType !== 2)
                                    break;
                                message.announce = $root.usher.agent.v1.Announce.decode(reader, reader.size(), $undefined, _depth + 1, message.announce);
                                message.body = "announce";
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return CoordinatorMessage;
            })();

            v1.Hello = (function() {

                /**
                 * Properties of a Hello.
                 * @typedef {Object} usher.agent.v1.Hello.$Properties
                 * @property {string} [agentVersion] Hello agentVersion
                 * @property {string} [proxyVersion] Hello proxyVersion
                 * @property {boolean} [acceptsTransfers] Hello acceptsTransfers
                 * @property {number} [loginRateLimitMs] Hello loginRateLimitMs
                 * @property {usher.agent.v1.Admission} [admission] Hello admission
                 * @property {boolean} [onlineMode] Hello onlineMode
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Hello.
                 * @memberof usher.agent.v1
                 * @interface IHello
                 * @augments usher.agent.v1.Hello.$Properties
                 * @deprecated Use usher.agent.v1.Hello.$Properties instead.
                 */

                /**
                 * Shape of a Hello.
                 * @typedef {usher.agent.v1.Hello.$Properties} usher.agent.v1.Hello.$Shape
                 */

                /**
                 * Constructs a new Hello.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Hello.
                 * @constructor
                 * @param {usher.agent.v1.Hello.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Hello = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Hello agentVersion.
                 * @member {string} agentVersion
                 * @memberof usher.agent.v1.Hello
                 * @instance
                 */
                Hello.prototype.agentVersion = "";

                /**
                 * Hello proxyVersion.
                 * @member {string} proxyVersion
                 * @memberof usher.agent.v1.Hello
                 * @instance
                 */
                Hello.prototype.proxyVersion = "";

                /**
                 * Hello acceptsTransfers.
                 * @member {boolean} acceptsTransfers
                 * @memberof usher.agent.v1.Hello
                 * @instance
                 */
                Hello.prototype.acceptsTransfers = false;

                /**
                 * Hello loginRateLimitMs.
                 * @member {number} loginRateLimitMs
                 * @memberof usher.agent.v1.Hello
                 * @instance
                 */
                Hello.prototype.loginRateLimitMs = 0;

                /**
                 * Hello admission.
                 * @member {usher.agent.v1.Admission} admission
                 * @memberof usher.agent.v1.Hello
                 * @instance
                 */
                Hello.prototype.admission = 0;

                /**
                 * Hello onlineMode.
                 * @member {boolean} onlineMode
                 * @memberof usher.agent.v1.Hello
                 * @instance
                 */
                Hello.prototype.onlineMode = false;

                /**
                 * Encodes the specified Hello message. Does not implicitly {@link usher.agent.v1.Hello.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Hello
                 * @static
                 * @param {usher.agent.v1.Hello.$Properties} message Hello message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Hello.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.agentVersion != null && $Object.hasOwnProperty.call(message, "agentVersion") && message.agentVersion !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.agentVersion);
                    if (message.proxyVersion != null && $Object.hasOwnProperty.call(message, "proxyVersion") && message.proxyVersion !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.proxyVersion);
                    if (message.acceptsTransfers != null && $Object.hasOwnProperty.call(message, "acceptsTransfers") && message.acceptsTransfers !== false)
                        writer.uint32(/* id 3, wireType 0 =*/24).bool(message.acceptsTransfers);
                    if (message.loginRateLimitMs != null && $Object.hasOwnProperty.call(message, "loginRateLimitMs") && message.loginRateLimitMs !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.loginRateLimitMs);
                    if (message.admission != null && $Object.hasOwnProperty.call(message, "admission") && message.admission !== 0)
                        writer.uint32(/* id 5, wireType 0 =*/40).int32(message.admission);
                    if (message.onlineMode != null && $Object.hasOwnProperty.call(message, "onlineMode") && message.onlineMode !== false)
                        writer.uint32(/* id 6, wireType 0 =*/48).bool(message.onlineMode);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Hello message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Hello
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Hello & usher.agent.v1.Hello.$Shape} Hello
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Hello.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Hello();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.agentVersion = value;
                                else
                                    delete message.agentVersion;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.proxyVersion = value;
                                else
                                    delete message.proxyVersion;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.acceptsTransfers = value;
                                else
                                    delete message.acceptsTransfers;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.loginRateLimitMs = value;
                                else
                                    delete message.loginRateLimitMs;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.int32())
                                    message.admission = value;
                                else
                                    delete message.admission;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.onlineMode = value;
                                else
                                    delete message.onlineMode;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Hello;
            })();

            /**
             * Admission enum.
             * @name usher.agent.v1.Admission
             * @enum {number}
             * @property {number} ADMISSION_WINDOWS=0 ADMISSION_WINDOWS value
             * @property {number} ADMISSION_ANNOUNCED=1 ADMISSION_ANNOUNCED value
             */
            v1.Admission = (function() {
                const valuesById = $Object.create(null), values = $Object.create(valuesById);
                values[valuesById[0] = "ADMISSION_WINDOWS"] = 0;
                values[valuesById[1] = "ADMISSION_ANNOUNCED"] = 1;
                return values;
            })();

            v1.Applied = (function() {

                /**
                 * Properties of an Applied.
                 * @typedef {Object} usher.agent.v1.Applied.$Properties
                 * @property {number} [tableVersion] Applied tableVersion
                 * @property {boolean} [leaving] Applied leaving
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Applied.
                 * @memberof usher.agent.v1
                 * @interface IApplied
                 * @augments usher.agent.v1.Applied.$Properties
                 * @deprecated Use usher.agent.v1.Applied.$Properties instead.
                 */

                /**
                 * Shape of an Applied.
                 * @typedef {usher.agent.v1.Applied.$Properties} usher.agent.v1.Applied.$Shape
                 */

                /**
                 * Constructs a new Applied.
                 * @memberof usher.agent.v1
                 * @classdesc Represents an Applied.
                 * @constructor
                 * @param {usher.agent.v1.Applied.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Applied = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Applied tableVersion.
                 * @member {number} tableVersion
                 * @memberof usher.agent.v1.Applied
                 * @instance
                 */
                Applied.prototype.tableVersion = 0;

                /**
                 * Applied leaving.
                 * @member {boolean} leaving
                 * @memberof usher.agent.v1.Applied
                 * @instance
                 */
                Applied.prototype.leaving = false;

                /**
                 * Encodes the specified Applied message. Does not implicitly {@link usher.agent.v1.Applied.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Applied
                 * @static
                 * @param {usher.agent.v1.Applied.$Properties} message Applied message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Applied.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.tableVersion != null && $Object.hasOwnProperty.call(message, "tableVersion") && message.tableVersion !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.tableVersion);
                    if (message.leaving != null && $Object.hasOwnProperty.call(message, "leaving") && message.leaving !== false)
                        writer.uint32(/* id 2, wireType 0 =*/16).bool(message.leaving);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Applied message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Applied
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Applied & usher.agent.v1.Applied.$Shape} Applied
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Applied.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Applied();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.tableVersion = value;
                                else
                                    delete message.tableVersion;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.leaving = value;
                                else
                                    delete message.leaving;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Applied;
            })();

            v1.Roster = (function() {

                /**
                 * Properties of a Roster.
                 * @typedef {Object} usher.agent.v1.Roster.$Properties
                 * @property {number} [sequence] Roster sequence
                 * @property {usher.agent.v1.Applied.$Properties} [applied] Roster applied
                 * @property {Array.<usher.agent.v1.Player.$Properties>} [players] Roster players
                 * @property {Array.<usher.agent.v1.Departure.$Properties>} [departures] Roster departures
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Roster.
                 * @memberof usher.agent.v1
                 * @interface IRoster
                 * @augments usher.agent.v1.Roster.$Properties
                 * @deprecated Use usher.agent.v1.Roster.$Properties instead.
                 */

                /**
                 * Shape of a Roster.
                 * @typedef {usher.agent.v1.Roster.$Properties} usher.agent.v1.Roster.$Shape
                 */

                /**
                 * Constructs a new Roster.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Roster.
                 * @constructor
                 * @param {usher.agent.v1.Roster.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Roster = function (properties) {
                    this.players = [];
                    this.departures = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Roster sequence.
                 * @member {number} sequence
                 * @memberof usher.agent.v1.Roster
                 * @instance
                 */
                Roster.prototype.sequence = 0;

                /**
                 * Roster applied.
                 * @member {usher.agent.v1.Applied} applied
                 * @memberof usher.agent.v1.Roster
                 * @instance
                 */
                Roster.prototype.applied = null;

                /**
                 * Roster players.
                 * @member {Array.<usher.agent.v1.Player>} players
                 * @memberof usher.agent.v1.Roster
                 * @instance
                 */
                Roster.prototype.players = $util.emptyArray;

                /**
                 * Roster departures.
                 * @member {Array.<usher.agent.v1.Departure>} departures
                 * @memberof usher.agent.v1.Roster
                 * @instance
                 */
                Roster.prototype.departures = $util.emptyArray;

                /**
                 * Encodes the specified Roster message. Does not implicitly {@link usher.agent.v1.Roster.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Roster
                 * @static
                 * @param {usher.agent.v1.Roster.$Properties} message Roster message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Roster.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.sequence != null && $Object.hasOwnProperty.call(message, "sequence") && message.sequence !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.sequence);
                    if (message.applied != null && $Object.hasOwnProperty.call(message, "applied"))
                        $root.usher.agent.v1.Applied.encode(message.applied, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.players != null && message.players.length)
                        for (let i = 0; i < message.players.length; ++i)
                            $root.usher.agent.v1.Player.encode(message.players[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.departures != null && message.departures.length)
                        for (let i = 0; i < message.departures.length; ++i)
                            $root.usher.agent.v1.Departure.encode(message.departures[i], writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Roster message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Roster
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Roster & usher.agent.v1.Roster.$Shape} Roster
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Roster.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Roster();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.sequence = value;
                                else
                                    delete message.sequence;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                message.applied = $root.usher.agent.v1.Applied.decode(reader, reader.size(), $undefined, _depth + 1, message.applied);
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.players && message.players.length))
                                    message.players = [];
                                message.players.push($root.usher.agent.v1.Player.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.departures && message.departures.length))
                                    message.departures = [];
                                message.departures.push($root.usher.agent.v1.Departure.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Roster;
            })();

            v1.Change = (function() {

                /**
                 * Properties of a Change.
                 * @typedef {Object} usher.agent.v1.Change.$Properties
                 * @property {number} [sequence] Change sequence
                 * @property {usher.agent.v1.Applied.$Properties} [applied] Change applied
                 * @property {usher.agent.v1.Player.$Properties|null} [player] Change player
                 * @property {number|null} [left] Change left
                 * @property {usher.agent.v1.Declined.$Properties|null} [declined] Change declined
                 * @property {string|null} [announced] Change announced
                 * @property {"player"|"left"|"declined"|"announced"} [body] Change body
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Change.
                 * @memberof usher.agent.v1
                 * @interface IChange
                 * @augments usher.agent.v1.Change.$Properties
                 * @deprecated Use usher.agent.v1.Change.$Properties instead.
                 */

                /**
                 * Narrowed shape of a Change.
                 * @typedef {{
                 *   sequence?: number;
                 *   applied?: usher.agent.v1.Applied.$Shape;
                 *   player?: usher.agent.v1.Player.$Shape|null;
                 *   left?: number|null;
                 *   declined?: usher.agent.v1.Declined.$Shape|null;
                 *   announced?: string|null;
                 *   $unknowns?: Array.<Uint8Array>;
                 * } & (
                 *   ({ body?: undefined; player?: null; left?: null; declined?: null; announced?: null }|{ body?: "player"; player: usher.agent.v1.Player.$Shape; left?: null; declined?: null; announced?: null }|{ body?: "left"; player?: null; left: number; declined?: null; announced?: null }|{ body?: "declined"; player?: null; left?: null; declined: usher.agent.v1.Declined.$Shape; announced?: null }|{ body?: "announced"; player?: null; left?: null; declined?: null; announced: string })
                 * )} usher.agent.v1.Change.$Shape
                 */

                /**
                 * Constructs a new Change.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Change.
                 * @constructor
                 * @param {usher.agent.v1.Change.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Change = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Change sequence.
                 * @member {number} sequence
                 * @memberof usher.agent.v1.Change
                 * @instance
                 */
                Change.prototype.sequence = 0;

                /**
                 * Change applied.
                 * @member {usher.agent.v1.Applied} applied
                 * @memberof usher.agent.v1.Change
                 * @instance
                 */
                Change.prototype.applied = null;

                /**
                 * Change player.
                 * @member {usher.agent.v1.Player|null} player
                 * @memberof usher.agent.v1.Change
                 * @instance
                 */
                Change.prototype.player = null;

                /**
                 * Change left.
                 * @member {number|null} left
                 * @memberof usher.agent.v1.Change
                 * @instance
                 */
                Change.prototype.left = null;

                /**
                 * Change declined.
                 * @member {usher.agent.v1.Declined|null} declined
                 * @memberof usher.agent.v1.Change
                 * @instance
                 */
                Change.prototype.declined = null;

                /**
                 * Change announced.
                 * @member {string|null} announced
                 * @memberof usher.agent.v1.Change
                 * @instance
                 */
                Change.prototype.announced = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                /**
                 * Change body.
                 * @member {"player"|"left"|"declined"|"announced"|undefined} body
                 * @memberof usher.agent.v1.Change
                 * @instance
                 */
                $Object.defineProperty(Change.prototype, "body", {
                    get: $util.oneOfGetter($oneOfFields = ["player", "left", "declined", "announced"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified Change message. Does not implicitly {@link usher.agent.v1.Change.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Change
                 * @static
                 * @param {usher.agent.v1.Change.$Properties} message Change message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Change.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.sequence != null && $Object.hasOwnProperty.call(message, "sequence") && message.sequence !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.sequence);
                    if (message.applied != null && $Object.hasOwnProperty.call(message, "applied"))
                        $root.usher.agent.v1.Applied.encode(message.applied, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.player != null && $Object.hasOwnProperty.call(message, "player"))
                        $root.usher.agent.v1.Player.encode(message.player, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.left != null && $Object.hasOwnProperty.call(message, "left"))
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.left);
                    if (message.declined != null && $Object.hasOwnProperty.call(message, "declined"))
                        $root.usher.agent.v1.Declined.encode(message.declined, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.announced != null && $Object.hasOwnProperty.call(message, "announced"))
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.announced);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Change message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Change
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Change & usher.agent.v1.Change.$Shape} Change
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Change.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Change();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.sequence = value;
                                else
                                    delete message.sequence;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                message.applied = $root.usher.agent.v1.Applied.decode(reader, reader.size(), $undefined, _depth + 1, message.applied);
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                message.player = $root.usher.agent.v1.Player.decode(reader, reader.size(), $undefined, _depth + 1, message.player);
                                message.body = "player";
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                message.left = reader.uint32();
                                message.body = "left";
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                message.declined = $root.usher.agent.v1.Declined.decode(reader, reader.size(), $undefined, _depth + 1, message.declined);
                                message.body = "declined";
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                message.announced = reader.stringVerify();
                                message.body = "announced";
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Change;
            })();

            v1.Player = (function() {

                /**
                 * Properties of a Player.
                 * @typedef {Object} usher.agent.v1.Player.$Properties
                 * @property {number} [connection] Player connection
                 * @property {string} [address] Player address
                 * @property {string} [uuid] Player uuid
                 * @property {string} [name] Player name
                 * @property {string} [server] Player server
                 * @property {string} [connectingTo] Player connectingTo
                 * @property {Array.<string>} [tried] Player tried
                 * @property {usher.agent.v1.Client} [client] Player client
                 * @property {boolean} [warned] Player warned
                 * @property {boolean} [attempted] Player attempted
                 * @property {string} [firstServer] Player firstServer
                 * @property {string} [cookieRefusal] Player cookieRefusal
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Player.
                 * @memberof usher.agent.v1
                 * @interface IPlayer
                 * @augments usher.agent.v1.Player.$Properties
                 * @deprecated Use usher.agent.v1.Player.$Properties instead.
                 */

                /**
                 * Shape of a Player.
                 * @typedef {usher.agent.v1.Player.$Properties} usher.agent.v1.Player.$Shape
                 */

                /**
                 * Constructs a new Player.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Player.
                 * @constructor
                 * @param {usher.agent.v1.Player.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Player = function (properties) {
                    this.tried = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Player connection.
                 * @member {number} connection
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.connection = 0;

                /**
                 * Player address.
                 * @member {string} address
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.address = "";

                /**
                 * Player uuid.
                 * @member {string} uuid
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.uuid = "";

                /**
                 * Player name.
                 * @member {string} name
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.name = "";

                /**
                 * Player server.
                 * @member {string} server
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.server = "";

                /**
                 * Player connectingTo.
                 * @member {string} connectingTo
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.connectingTo = "";

                /**
                 * Player tried.
                 * @member {Array.<string>} tried
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.tried = $util.emptyArray;

                /**
                 * Player client.
                 * @member {usher.agent.v1.Client} client
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.client = 0;

                /**
                 * Player warned.
                 * @member {boolean} warned
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.warned = false;

                /**
                 * Player attempted.
                 * @member {boolean} attempted
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.attempted = false;

                /**
                 * Player firstServer.
                 * @member {string} firstServer
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.firstServer = "";

                /**
                 * Player cookieRefusal.
                 * @member {string} cookieRefusal
                 * @memberof usher.agent.v1.Player
                 * @instance
                 */
                Player.prototype.cookieRefusal = "";

                /**
                 * Encodes the specified Player message. Does not implicitly {@link usher.agent.v1.Player.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Player
                 * @static
                 * @param {usher.agent.v1.Player.$Properties} message Player message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Player.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.connection);
                    if (message.address != null && $Object.hasOwnProperty.call(message, "address") && message.address !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.address);
                    if (message.uuid != null && $Object.hasOwnProperty.call(message, "uuid") && message.uuid !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.uuid);
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.name);
                    if (message.server != null && $Object.hasOwnProperty.call(message, "server") && message.server !== "")
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.server);
                    if (message.connectingTo != null && $Object.hasOwnProperty.call(message, "connectingTo") && message.connectingTo !== "")
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.connectingTo);
                    if (message.tried != null && message.tried.length)
                        for (let i = 0; i < message.tried.length; ++i)
                            writer.uint32(/* id 7, wireType 2 =*/58).string(message.tried[i]);
                    if (message.client != null && $Object.hasOwnProperty.call(message, "client") && message.client !== 0)
                        writer.uint32(/* id 8, wireType 0 =*/64).int32(message.client);
                    if (message.warned != null && $Object.hasOwnProperty.call(message, "warned") && message.warned !== false)
                        writer.uint32(/* id 9, wireType 0 =*/72).bool(message.warned);
                    if (message.attempted != null && $Object.hasOwnProperty.call(message, "attempted") && message.attempted !== false)
                        writer.uint32(/* id 10, wireType 0 =*/80).bool(message.attempted);
                    if (message.firstServer != null && $Object.hasOwnProperty.call(message, "firstServer") && message.firstServer !== "")
                        writer.uint32(/* id 11, wireType 2 =*/90).string(message.firstServer);
                    if (message.cookieRefusal != null && $Object.hasOwnProperty.call(message, "cookieRefusal") && message.cookieRefusal !== "")
                        writer.uint32(/* id 12, wireType 2 =*/98).string(message.cookieRefusal);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Player message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Player
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Player & usher.agent.v1.Player.$Shape} Player
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Player.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Player();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.connection = value;
                                else
                                    delete message.connection;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.address = value;
                                else
                                    delete message.address;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.uuid = value;
                                else
                                    delete message.uuid;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.name = value;
                                else
                                    delete message.name;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.server = value;
                                else
                                    delete message.server;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.connectingTo = value;
                                else
                                    delete message.connectingTo;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.tried && message.tried.length))
                                    message.tried = [];
                                message.tried.push(reader.stringVerify());
                                continue;
                            }
                        case 8: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.int32())
                                    message.client = value;
                                else
                                    delete message.client;
                                continue;
                            }
                        case 9: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.warned = value;
                                else
                                    delete message.warned;
                                continue;
                            }
                        case 10: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.attempted = value;
                                else
                                    delete message.attempted;
                                continue;
                            }
                        case 11: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.firstServer = value;
                                else
                                    delete message.firstServer;
                                continue;
                            }
                        case 12: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.cookieRefusal = value;
                                else
                                    delete message.cookieRefusal;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Player;
            })();

            /**
             * Client enum.
             * @name usher.agent.v1.Client
             * @enum {number}
             * @property {number} CLIENT_TRANSFERABLE=0 CLIENT_TRANSFERABLE value
             * @property {number} CLIENT_TOO_OLD=1 CLIENT_TOO_OLD value
             * @property {number} CLIENT_BEDROCK=2 CLIENT_BEDROCK value
             */
            v1.Client = (function() {
                const valuesById = $Object.create(null), values = $Object.create(valuesById);
                values[valuesById[0] = "CLIENT_TRANSFERABLE"] = 0;
                values[valuesById[1] = "CLIENT_TOO_OLD"] = 1;
                values[valuesById[2] = "CLIENT_BEDROCK"] = 2;
                return values;
            })();

            v1.Departure = (function() {

                /**
                 * Properties of a Departure.
                 * @typedef {Object} usher.agent.v1.Departure.$Properties
                 * @property {string} [transferId] Departure transferId
                 * @property {number} [connection] Departure connection
                 * @property {string} [uuid] Departure uuid
                 * @property {string} [name] Departure name
                 * @property {string} [address] Departure address
                 * @property {string} [server] Departure server
                 * @property {usher.agent.v1.TransferKind} [kind] Departure kind
                 * @property {number} [ageMs] Departure ageMs
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Departure.
                 * @memberof usher.agent.v1
                 * @interface IDeparture
                 * @augments usher.agent.v1.Departure.$Properties
                 * @deprecated Use usher.agent.v1.Departure.$Properties instead.
                 */

                /**
                 * Shape of a Departure.
                 * @typedef {usher.agent.v1.Departure.$Properties} usher.agent.v1.Departure.$Shape
                 */

                /**
                 * Constructs a new Departure.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Departure.
                 * @constructor
                 * @param {usher.agent.v1.Departure.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Departure = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Departure transferId.
                 * @member {string} transferId
                 * @memberof usher.agent.v1.Departure
                 * @instance
                 */
                Departure.prototype.transferId = "";

                /**
                 * Departure connection.
                 * @member {number} connection
                 * @memberof usher.agent.v1.Departure
                 * @instance
                 */
                Departure.prototype.connection = 0;

                /**
                 * Departure uuid.
                 * @member {string} uuid
                 * @memberof usher.agent.v1.Departure
                 * @instance
                 */
                Departure.prototype.uuid = "";

                /**
                 * Departure name.
                 * @member {string} name
                 * @memberof usher.agent.v1.Departure
                 * @instance
                 */
                Departure.prototype.name = "";

                /**
                 * Departure address.
                 * @member {string} address
                 * @memberof usher.agent.v1.Departure
                 * @instance
                 */
                Departure.prototype.address = "";

                /**
                 * Departure server.
                 * @member {string} server
                 * @memberof usher.agent.v1.Departure
                 * @instance
                 */
                Departure.prototype.server = "";

                /**
                 * Departure kind.
                 * @member {usher.agent.v1.TransferKind} kind
                 * @memberof usher.agent.v1.Departure
                 * @instance
                 */
                Departure.prototype.kind = 0;

                /**
                 * Departure ageMs.
                 * @member {number} ageMs
                 * @memberof usher.agent.v1.Departure
                 * @instance
                 */
                Departure.prototype.ageMs = 0;

                /**
                 * Encodes the specified Departure message. Does not implicitly {@link usher.agent.v1.Departure.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Departure
                 * @static
                 * @param {usher.agent.v1.Departure.$Properties} message Departure message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Departure.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.transferId != null && $Object.hasOwnProperty.call(message, "transferId") && message.transferId !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.transferId);
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.connection);
                    if (message.uuid != null && $Object.hasOwnProperty.call(message, "uuid") && message.uuid !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.uuid);
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.name);
                    if (message.address != null && $Object.hasOwnProperty.call(message, "address") && message.address !== "")
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.address);
                    if (message.server != null && $Object.hasOwnProperty.call(message, "server") && message.server !== "")
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.server);
                    if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== 0)
                        writer.uint32(/* id 7, wireType 0 =*/56).int32(message.kind);
                    if (message.ageMs != null && $Object.hasOwnProperty.call(message, "ageMs") && message.ageMs !== 0)
                        writer.uint32(/* id 8, wireType 0 =*/64).uint32(message.ageMs);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Departure message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Departure
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Departure & usher.agent.v1.Departure.$Shape} Departure
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Departure.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Departure();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.transferId = value;
                                else
                                    delete message.transferId;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.connection = value;
                                else
                                    delete message.connection;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.uuid = value;
                                else
                                    delete message.uuid;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.name = value;
                                else
                                    delete message.name;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.address = value;
                                else
                                    delete message.address;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.server = value;
                                else
                                    delete message.server;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.int32())
                                    message.kind = value;
                                else
                                    delete message.kind;
                                continue;
                            }
                        case 8: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.ageMs = value;
                                else
                                    delete message.ageMs;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Departure;
            })();

            /**
             * TransferKind enum.
             * @name usher.agent.v1.TransferKind
             * @enum {number}
             * @property {number} TRANSFER_KIND_FORCED=0 TRANSFER_KIND_FORCED value
             * @property {number} TRANSFER_KIND_SWITCH=1 TRANSFER_KIND_SWITCH value
             */
            v1.TransferKind = (function() {
                const valuesById = $Object.create(null), values = $Object.create(valuesById);
                values[valuesById[0] = "TRANSFER_KIND_FORCED"] = 0;
                values[valuesById[1] = "TRANSFER_KIND_SWITCH"] = 1;
                return values;
            })();

            v1.Declined = (function() {

                /**
                 * Properties of a Declined.
                 * @typedef {Object} usher.agent.v1.Declined.$Properties
                 * @property {string} [transferId] Declined transferId
                 * @property {usher.agent.v1.DeclineReason} [reason] Declined reason
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Declined.
                 * @memberof usher.agent.v1
                 * @interface IDeclined
                 * @augments usher.agent.v1.Declined.$Properties
                 * @deprecated Use usher.agent.v1.Declined.$Properties instead.
                 */

                /**
                 * Shape of a Declined.
                 * @typedef {usher.agent.v1.Declined.$Properties} usher.agent.v1.Declined.$Shape
                 */

                /**
                 * Constructs a new Declined.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Declined.
                 * @constructor
                 * @param {usher.agent.v1.Declined.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Declined = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Declined transferId.
                 * @member {string} transferId
                 * @memberof usher.agent.v1.Declined
                 * @instance
                 */
                Declined.prototype.transferId = "";

                /**
                 * Declined reason.
                 * @member {usher.agent.v1.DeclineReason} reason
                 * @memberof usher.agent.v1.Declined
                 * @instance
                 */
                Declined.prototype.reason = 0;

                /**
                 * Encodes the specified Declined message. Does not implicitly {@link usher.agent.v1.Declined.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Declined
                 * @static
                 * @param {usher.agent.v1.Declined.$Properties} message Declined message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Declined.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.transferId != null && $Object.hasOwnProperty.call(message, "transferId") && message.transferId !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.transferId);
                    if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).int32(message.reason);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Declined message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Declined
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Declined & usher.agent.v1.Declined.$Shape} Declined
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Declined.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Declined();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.transferId = value;
                                else
                                    delete message.transferId;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.int32())
                                    message.reason = value;
                                else
                                    delete message.reason;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Declined;
            })();

            /**
             * DeclineReason enum.
             * @name usher.agent.v1.DeclineReason
             * @enum {number}
             * @property {number} DECLINE_REASON_OUTDATED=0 DECLINE_REASON_OUTDATED value
             * @property {number} DECLINE_REASON_COOKIE_NOT_STORED=1 DECLINE_REASON_COOKIE_NOT_STORED value
             */
            v1.DeclineReason = (function() {
                const valuesById = $Object.create(null), values = $Object.create(valuesById);
                values[valuesById[0] = "DECLINE_REASON_OUTDATED"] = 0;
                values[valuesById[1] = "DECLINE_REASON_COOKIE_NOT_STORED"] = 1;
                return values;
            })();

            v1.SwitchRequest = (function() {

                /**
                 * Properties of a SwitchRequest.
                 * @typedef {Object} usher.agent.v1.SwitchRequest.$Properties
                 * @property {number} [connection] SwitchRequest connection
                 * @property {number} [request] SwitchRequest request
                 * @property {string} [server] SwitchRequest server
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a SwitchRequest.
                 * @memberof usher.agent.v1
                 * @interface ISwitchRequest
                 * @augments usher.agent.v1.SwitchRequest.$Properties
                 * @deprecated Use usher.agent.v1.SwitchRequest.$Properties instead.
                 */

                /**
                 * Shape of a SwitchRequest.
                 * @typedef {usher.agent.v1.SwitchRequest.$Properties} usher.agent.v1.SwitchRequest.$Shape
                 */

                /**
                 * Constructs a new SwitchRequest.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a SwitchRequest.
                 * @constructor
                 * @param {usher.agent.v1.SwitchRequest.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const SwitchRequest = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * SwitchRequest connection.
                 * @member {number} connection
                 * @memberof usher.agent.v1.SwitchRequest
                 * @instance
                 */
                SwitchRequest.prototype.connection = 0;

                /**
                 * SwitchRequest request.
                 * @member {number} request
                 * @memberof usher.agent.v1.SwitchRequest
                 * @instance
                 */
                SwitchRequest.prototype.request = 0;

                /**
                 * SwitchRequest server.
                 * @member {string} server
                 * @memberof usher.agent.v1.SwitchRequest
                 * @instance
                 */
                SwitchRequest.prototype.server = "";

                /**
                 * Encodes the specified SwitchRequest message. Does not implicitly {@link usher.agent.v1.SwitchRequest.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.SwitchRequest
                 * @static
                 * @param {usher.agent.v1.SwitchRequest.$Properties} message SwitchRequest message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                SwitchRequest.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.connection);
                    if (message.request != null && $Object.hasOwnProperty.call(message, "request") && message.request !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.request);
                    if (message.server != null && $Object.hasOwnProperty.call(message, "server") && message.server !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.server);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a SwitchRequest message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.SwitchRequest
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.SwitchRequest & usher.agent.v1.SwitchRequest.$Shape} SwitchRequest
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                SwitchRequest.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.SwitchRequest();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.connection = value;
                                else
                                    delete message.connection;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.request = value;
                                else
                                    delete message.request;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.server = value;
                                else
                                    delete message.server;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return SwitchRequest;
            })();

            v1.SwitchReply = (function() {

                /**
                 * Properties of a SwitchReply.
                 * @typedef {Object} usher.agent.v1.SwitchReply.$Properties
                 * @property {number} [connection] SwitchReply connection
                 * @property {number} [request] SwitchReply request
                 * @property {usher.agent.v1.Transfer.$Properties|null} [transfer] SwitchReply transfer
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a SwitchReply.
                 * @memberof usher.agent.v1
                 * @interface ISwitchReply
                 * @augments usher.agent.v1.SwitchReply.$Properties
                 * @deprecated Use usher.agent.v1.SwitchReply.$Properties instead.
                 */

                /**
                 * Shape of a SwitchReply.
                 * @typedef {usher.agent.v1.SwitchReply.$Properties} usher.agent.v1.SwitchReply.$Shape
                 */

                /**
                 * Constructs a new SwitchReply.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a SwitchReply.
                 * @constructor
                 * @param {usher.agent.v1.SwitchReply.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const SwitchReply = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * SwitchReply connection.
                 * @member {number} connection
                 * @memberof usher.agent.v1.SwitchReply
                 * @instance
                 */
                SwitchReply.prototype.connection = 0;

                /**
                 * SwitchReply request.
                 * @member {number} request
                 * @memberof usher.agent.v1.SwitchReply
                 * @instance
                 */
                SwitchReply.prototype.request = 0;

                /**
                 * SwitchReply transfer.
                 * @member {usher.agent.v1.Transfer|null} transfer
                 * @memberof usher.agent.v1.SwitchReply
                 * @instance
                 */
                SwitchReply.prototype.transfer = null;

                // OneOf field names bound to virtual getters and setters
                let $oneOfFields;

                // Virtual OneOf for proto3 optional field
                $Object.defineProperty(SwitchReply.prototype, "_transfer", {
                    get: $util.oneOfGetter($oneOfFields = ["transfer"]),
                    set: $util.oneOfSetter($oneOfFields)
                });

                /**
                 * Encodes the specified SwitchReply message. Does not implicitly {@link usher.agent.v1.SwitchReply.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.SwitchReply
                 * @static
                 * @param {usher.agent.v1.SwitchReply.$Properties} message SwitchReply message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                SwitchReply.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.connection);
                    if (message.request != null && $Object.hasOwnProperty.call(message, "request") && message.request !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.request);
                    if (message.transfer != null && $Object.hasOwnProperty.call(message, "transfer"))
                        $root.usher.agent.v1.Transfer.encode(message.transfer, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a SwitchReply message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.SwitchReply
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.SwitchReply & usher.agent.v1.SwitchReply.$Shape} SwitchReply
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                SwitchReply.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.SwitchReply();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.connection = value;
                                else
                                    delete message.connection;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.request = value;
                                else
                                    delete message.request;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                message.transfer = $root.usher.agent.v1.Transfer.decode(reader, reader.size(), $undefined, _depth + 1, message.transfer);
                                message._transfer = "transfer";
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return SwitchReply;
            })();

            v1.Table = (function() {

                /**
                 * Properties of a Table.
                 * @typedef {Object} usher.agent.v1.Table.$Properties
                 * @property {number} [epoch] Table epoch
                 * @property {number} [version] Table version
                 * @property {string} [network] Table network
                 * @property {string} [secretGeneration] Table secretGeneration
                 * @property {Array.<usher.agent.v1.CookieKey.$Properties>} [cookieKeys] Table cookieKeys
                 * @property {Array.<string>} [fallbackGroups] Table fallbackGroups
                 * @property {Array.<usher.agent.v1.Group.$Properties>} [groups] Table groups
                 * @property {Array.<usher.agent.v1.Server.$Properties>} [servers] Table servers
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Table.
                 * @memberof usher.agent.v1
                 * @interface ITable
                 * @augments usher.agent.v1.Table.$Properties
                 * @deprecated Use usher.agent.v1.Table.$Properties instead.
                 */

                /**
                 * Shape of a Table.
                 * @typedef {usher.agent.v1.Table.$Properties} usher.agent.v1.Table.$Shape
                 */

                /**
                 * Constructs a new Table.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Table.
                 * @constructor
                 * @param {usher.agent.v1.Table.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Table = function (properties) {
                    this.cookieKeys = [];
                    this.fallbackGroups = [];
                    this.groups = [];
                    this.servers = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Table epoch.
                 * @member {number} epoch
                 * @memberof usher.agent.v1.Table
                 * @instance
                 */
                Table.prototype.epoch = 0;

                /**
                 * Table version.
                 * @member {number} version
                 * @memberof usher.agent.v1.Table
                 * @instance
                 */
                Table.prototype.version = 0;

                /**
                 * Table network.
                 * @member {string} network
                 * @memberof usher.agent.v1.Table
                 * @instance
                 */
                Table.prototype.network = "";

                /**
                 * Table secretGeneration.
                 * @member {string} secretGeneration
                 * @memberof usher.agent.v1.Table
                 * @instance
                 */
                Table.prototype.secretGeneration = "";

                /**
                 * Table cookieKeys.
                 * @member {Array.<usher.agent.v1.CookieKey>} cookieKeys
                 * @memberof usher.agent.v1.Table
                 * @instance
                 */
                Table.prototype.cookieKeys = $util.emptyArray;

                /**
                 * Table fallbackGroups.
                 * @member {Array.<string>} fallbackGroups
                 * @memberof usher.agent.v1.Table
                 * @instance
                 */
                Table.prototype.fallbackGroups = $util.emptyArray;

                /**
                 * Table groups.
                 * @member {Array.<usher.agent.v1.Group>} groups
                 * @memberof usher.agent.v1.Table
                 * @instance
                 */
                Table.prototype.groups = $util.emptyArray;

                /**
                 * Table servers.
                 * @member {Array.<usher.agent.v1.Server>} servers
                 * @memberof usher.agent.v1.Table
                 * @instance
                 */
                Table.prototype.servers = $util.emptyArray;

                /**
                 * Encodes the specified Table message. Does not implicitly {@link usher.agent.v1.Table.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Table
                 * @static
                 * @param {usher.agent.v1.Table.$Properties} message Table message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Table.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.epoch != null && $Object.hasOwnProperty.call(message, "epoch") && message.epoch !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.epoch);
                    if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.version);
                    if (message.network != null && $Object.hasOwnProperty.call(message, "network") && message.network !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.network);
                    if (message.secretGeneration != null && $Object.hasOwnProperty.call(message, "secretGeneration") && message.secretGeneration !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.secretGeneration);
                    if (message.cookieKeys != null && message.cookieKeys.length)
                        for (let i = 0; i < message.cookieKeys.length; ++i)
                            $root.usher.agent.v1.CookieKey.encode(message.cookieKeys[i], writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                    if (message.fallbackGroups != null && message.fallbackGroups.length)
                        for (let i = 0; i < message.fallbackGroups.length; ++i)
                            writer.uint32(/* id 6, wireType 2 =*/50).string(message.fallbackGroups[i]);
                    if (message.groups != null && message.groups.length)
                        for (let i = 0; i < message.groups.length; ++i)
                            $root.usher.agent.v1.Group.encode(message.groups[i], writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                    if (message.servers != null && message.servers.length)
                        for (let i = 0; i < message.servers.length; ++i)
                            $root.usher.agent.v1.Server.encode(message.servers[i], writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Table message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Table
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Table & usher.agent.v1.Table.$Shape} Table
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Table.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Table();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.epoch = value;
                                else
                                    delete message.epoch;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.version = value;
                                else
                                    delete message.version;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.network = value;
                                else
                                    delete message.network;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.secretGeneration = value;
                                else
                                    delete message.secretGeneration;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.cookieKeys && message.cookieKeys.length))
                                    message.cookieKeys = [];
                                message.cookieKeys.push($root.usher.agent.v1.CookieKey.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.fallbackGroups && message.fallbackGroups.length))
                                    message.fallbackGroups = [];
                                message.fallbackGroups.push(reader.stringVerify());
                                continue;
                            }
                        case 7: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.groups && message.groups.length))
                                    message.groups = [];
                                message.groups.push($root.usher.agent.v1.Group.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 8: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.servers && message.servers.length))
                                    message.servers = [];
                                message.servers.push($root.usher.agent.v1.Server.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Table;
            })();

            v1.CookieKey = (function() {

                /**
                 * Properties of a CookieKey.
                 * @typedef {Object} usher.agent.v1.CookieKey.$Properties
                 * @property {string} [id] CookieKey id
                 * @property {string} [publicKey] CookieKey publicKey
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a CookieKey.
                 * @memberof usher.agent.v1
                 * @interface ICookieKey
                 * @augments usher.agent.v1.CookieKey.$Properties
                 * @deprecated Use usher.agent.v1.CookieKey.$Properties instead.
                 */

                /**
                 * Shape of a CookieKey.
                 * @typedef {usher.agent.v1.CookieKey.$Properties} usher.agent.v1.CookieKey.$Shape
                 */

                /**
                 * Constructs a new CookieKey.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a CookieKey.
                 * @constructor
                 * @param {usher.agent.v1.CookieKey.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const CookieKey = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * CookieKey id.
                 * @member {string} id
                 * @memberof usher.agent.v1.CookieKey
                 * @instance
                 */
                CookieKey.prototype.id = "";

                /**
                 * CookieKey publicKey.
                 * @member {string} publicKey
                 * @memberof usher.agent.v1.CookieKey
                 * @instance
                 */
                CookieKey.prototype.publicKey = "";

                /**
                 * Encodes the specified CookieKey message. Does not implicitly {@link usher.agent.v1.CookieKey.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.CookieKey
                 * @static
                 * @param {usher.agent.v1.CookieKey.$Properties} message CookieKey message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                CookieKey.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
                    if (message.publicKey != null && $Object.hasOwnProperty.call(message, "publicKey") && message.publicKey !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.publicKey);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a CookieKey message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.CookieKey
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.CookieKey & usher.agent.v1.CookieKey.$Shape} CookieKey
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                CookieKey.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.CookieKey();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.id = value;
                                else
                                    delete message.id;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.publicKey = value;
                                else
                                    delete message.publicKey;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return CookieKey;
            })();

            v1.Group = (function() {

                /**
                 * Properties of a Group.
                 * @typedef {Object} usher.agent.v1.Group.$Properties
                 * @property {string} [name] Group name
                 * @property {usher.agent.v1.Strategy} [strategy] Group strategy
                 * @property {Array.<string>} [hostnames] Group hostnames
                 * @property {Array.<string>} [fallbackGroups] Group fallbackGroups
                 * @property {string} [permission] Group permission
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Group.
                 * @memberof usher.agent.v1
                 * @interface IGroup
                 * @augments usher.agent.v1.Group.$Properties
                 * @deprecated Use usher.agent.v1.Group.$Properties instead.
                 */

                /**
                 * Shape of a Group.
                 * @typedef {usher.agent.v1.Group.$Properties} usher.agent.v1.Group.$Shape
                 */

                /**
                 * Constructs a new Group.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Group.
                 * @constructor
                 * @param {usher.agent.v1.Group.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Group = function (properties) {
                    this.hostnames = [];
                    this.fallbackGroups = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Group name.
                 * @member {string} name
                 * @memberof usher.agent.v1.Group
                 * @instance
                 */
                Group.prototype.name = "";

                /**
                 * Group strategy.
                 * @member {usher.agent.v1.Strategy} strategy
                 * @memberof usher.agent.v1.Group
                 * @instance
                 */
                Group.prototype.strategy = 0;

                /**
                 * Group hostnames.
                 * @member {Array.<string>} hostnames
                 * @memberof usher.agent.v1.Group
                 * @instance
                 */
                Group.prototype.hostnames = $util.emptyArray;

                /**
                 * Group fallbackGroups.
                 * @member {Array.<string>} fallbackGroups
                 * @memberof usher.agent.v1.Group
                 * @instance
                 */
                Group.prototype.fallbackGroups = $util.emptyArray;

                /**
                 * Group permission.
                 * @member {string} permission
                 * @memberof usher.agent.v1.Group
                 * @instance
                 */
                Group.prototype.permission = "";

                /**
                 * Encodes the specified Group message. Does not implicitly {@link usher.agent.v1.Group.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Group
                 * @static
                 * @param {usher.agent.v1.Group.$Properties} message Group message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Group.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                    if (message.strategy != null && $Object.hasOwnProperty.call(message, "strategy") && message.strategy !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).int32(message.strategy);
                    if (message.hostnames != null && message.hostnames.length)
                        for (let i = 0; i < message.hostnames.length; ++i)
                            writer.uint32(/* id 3, wireType 2 =*/26).string(message.hostnames[i]);
                    if (message.fallbackGroups != null && message.fallbackGroups.length)
                        for (let i = 0; i < message.fallbackGroups.length; ++i)
                            writer.uint32(/* id 4, wireType 2 =*/34).string(message.fallbackGroups[i]);
                    if (message.permission != null && $Object.hasOwnProperty.call(message, "permission") && message.permission !== "")
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.permission);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Group message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Group
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Group & usher.agent.v1.Group.$Shape} Group
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Group.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Group();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.name = value;
                                else
                                    delete message.name;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.int32())
                                    message.strategy = value;
                                else
                                    delete message.strategy;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.hostnames && message.hostnames.length))
                                    message.hostnames = [];
                                message.hostnames.push(reader.stringVerify());
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.fallbackGroups && message.fallbackGroups.length))
                                    message.fallbackGroups = [];
                                message.fallbackGroups.push(reader.stringVerify());
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.permission = value;
                                else
                                    delete message.permission;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Group;
            })();

            /**
             * Strategy enum.
             * @name usher.agent.v1.Strategy
             * @enum {number}
             * @property {number} STRATEGY_SPREAD=0 STRATEGY_SPREAD value
             * @property {number} STRATEGY_FILL=1 STRATEGY_FILL value
             */
            v1.Strategy = (function() {
                const valuesById = $Object.create(null), values = $Object.create(valuesById);
                values[valuesById[0] = "STRATEGY_SPREAD"] = 0;
                values[valuesById[1] = "STRATEGY_FILL"] = 1;
                return values;
            })();

            v1.Server = (function() {

                /**
                 * Properties of a Server.
                 * @typedef {Object} usher.agent.v1.Server.$Properties
                 * @property {string} [name] Server name
                 * @property {string} [group] Server group
                 * @property {string} [host] Server host
                 * @property {number} [port] Server port
                 * @property {number} [slots] Server slots
                 * @property {usher.agent.v1.Access} [access] Server access
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Server.
                 * @memberof usher.agent.v1
                 * @interface IServer
                 * @augments usher.agent.v1.Server.$Properties
                 * @deprecated Use usher.agent.v1.Server.$Properties instead.
                 */

                /**
                 * Shape of a Server.
                 * @typedef {usher.agent.v1.Server.$Properties} usher.agent.v1.Server.$Shape
                 */

                /**
                 * Constructs a new Server.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Server.
                 * @constructor
                 * @param {usher.agent.v1.Server.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Server = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Server name.
                 * @member {string} name
                 * @memberof usher.agent.v1.Server
                 * @instance
                 */
                Server.prototype.name = "";

                /**
                 * Server group.
                 * @member {string} group
                 * @memberof usher.agent.v1.Server
                 * @instance
                 */
                Server.prototype.group = "";

                /**
                 * Server host.
                 * @member {string} host
                 * @memberof usher.agent.v1.Server
                 * @instance
                 */
                Server.prototype.host = "";

                /**
                 * Server port.
                 * @member {number} port
                 * @memberof usher.agent.v1.Server
                 * @instance
                 */
                Server.prototype.port = 0;

                /**
                 * Server slots.
                 * @member {number} slots
                 * @memberof usher.agent.v1.Server
                 * @instance
                 */
                Server.prototype.slots = 0;

                /**
                 * Server access.
                 * @member {usher.agent.v1.Access} access
                 * @memberof usher.agent.v1.Server
                 * @instance
                 */
                Server.prototype.access = 0;

                /**
                 * Encodes the specified Server message. Does not implicitly {@link usher.agent.v1.Server.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Server
                 * @static
                 * @param {usher.agent.v1.Server.$Properties} message Server message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Server.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                    if (message.group != null && $Object.hasOwnProperty.call(message, "group") && message.group !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.group);
                    if (message.host != null && $Object.hasOwnProperty.call(message, "host") && message.host !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.host);
                    if (message.port != null && $Object.hasOwnProperty.call(message, "port") && message.port !== 0)
                        writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.port);
                    if (message.slots != null && $Object.hasOwnProperty.call(message, "slots") && message.slots !== 0)
                        writer.uint32(/* id 5, wireType 0 =*/40).uint32(message.slots);
                    if (message.access != null && $Object.hasOwnProperty.call(message, "access") && message.access !== 0)
                        writer.uint32(/* id 6, wireType 0 =*/48).int32(message.access);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Server message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Server
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Server & usher.agent.v1.Server.$Shape} Server
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Server.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Server();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.name = value;
                                else
                                    delete message.name;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.group = value;
                                else
                                    delete message.group;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.host = value;
                                else
                                    delete message.host;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.port = value;
                                else
                                    delete message.port;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.slots = value;
                                else
                                    delete message.slots;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.int32())
                                    message.access = value;
                                else
                                    delete message.access;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Server;
            })();

            /**
             * Access enum.
             * @name usher.agent.v1.Access
             * @enum {number}
             * @property {number} ACCESS_RETURN_ONLY=0 ACCESS_RETURN_ONLY value
             * @property {number} ACCESS_OPEN=1 ACCESS_OPEN value
             * @property {number} ACCESS_DRAINING=2 ACCESS_DRAINING value
             */
            v1.Access = (function() {
                const valuesById = $Object.create(null), values = $Object.create(valuesById);
                values[valuesById[0] = "ACCESS_RETURN_ONLY"] = 0;
                values[valuesById[1] = "ACCESS_OPEN"] = 1;
                values[valuesById[2] = "ACCESS_DRAINING"] = 2;
                return values;
            })();

            v1.Loads = (function() {

                /**
                 * Properties of a Loads.
                 * @typedef {Object} usher.agent.v1.Loads.$Properties
                 * @property {Array.<usher.agent.v1.Load.$Properties>} [loads] Loads loads
                 * @property {number} [networkPlayers] Loads networkPlayers
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Loads.
                 * @memberof usher.agent.v1
                 * @interface ILoads
                 * @augments usher.agent.v1.Loads.$Properties
                 * @deprecated Use usher.agent.v1.Loads.$Properties instead.
                 */

                /**
                 * Shape of a Loads.
                 * @typedef {usher.agent.v1.Loads.$Properties} usher.agent.v1.Loads.$Shape
                 */

                /**
                 * Constructs a new Loads.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Loads.
                 * @constructor
                 * @param {usher.agent.v1.Loads.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Loads = function (properties) {
                    this.loads = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Loads loads.
                 * @member {Array.<usher.agent.v1.Load>} loads
                 * @memberof usher.agent.v1.Loads
                 * @instance
                 */
                Loads.prototype.loads = $util.emptyArray;

                /**
                 * Loads networkPlayers.
                 * @member {number} networkPlayers
                 * @memberof usher.agent.v1.Loads
                 * @instance
                 */
                Loads.prototype.networkPlayers = 0;

                /**
                 * Encodes the specified Loads message. Does not implicitly {@link usher.agent.v1.Loads.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Loads
                 * @static
                 * @param {usher.agent.v1.Loads.$Properties} message Loads message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Loads.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.loads != null && message.loads.length)
                        for (let i = 0; i < message.loads.length; ++i)
                            $root.usher.agent.v1.Load.encode(message.loads[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                    if (message.networkPlayers != null && $Object.hasOwnProperty.call(message, "networkPlayers") && message.networkPlayers !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.networkPlayers);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Loads message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Loads
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Loads & usher.agent.v1.Loads.$Shape} Loads
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Loads.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Loads();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.loads && message.loads.length))
                                    message.loads = [];
                                message.loads.push($root.usher.agent.v1.Load.decode(reader, reader.size(), $undefined, _depth + 1));
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.networkPlayers = value;
                                else
                                    delete message.networkPlayers;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Loads;
            })();

            v1.Load = (function() {

                /**
                 * Properties of a Load.
                 * @typedef {Object} usher.agent.v1.Load.$Properties
                 * @property {string} [server] Load server
                 * @property {number} [elsewhere] Load elsewhere
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Load.
                 * @memberof usher.agent.v1
                 * @interface ILoad
                 * @augments usher.agent.v1.Load.$Properties
                 * @deprecated Use usher.agent.v1.Load.$Properties instead.
                 */

                /**
                 * Shape of a Load.
                 * @typedef {usher.agent.v1.Load.$Properties} usher.agent.v1.Load.$Shape
                 */

                /**
                 * Constructs a new Load.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Load.
                 * @constructor
                 * @param {usher.agent.v1.Load.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Load = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Load server.
                 * @member {string} server
                 * @memberof usher.agent.v1.Load
                 * @instance
                 */
                Load.prototype.server = "";

                /**
                 * Load elsewhere.
                 * @member {number} elsewhere
                 * @memberof usher.agent.v1.Load
                 * @instance
                 */
                Load.prototype.elsewhere = 0;

                /**
                 * Encodes the specified Load message. Does not implicitly {@link usher.agent.v1.Load.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Load
                 * @static
                 * @param {usher.agent.v1.Load.$Properties} message Load message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Load.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.server != null && $Object.hasOwnProperty.call(message, "server") && message.server !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.server);
                    if (message.elsewhere != null && $Object.hasOwnProperty.call(message, "elsewhere") && message.elsewhere !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.elsewhere);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Load message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Load
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Load & usher.agent.v1.Load.$Shape} Load
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Load.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Load();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.server = value;
                                else
                                    delete message.server;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.elsewhere = value;
                                else
                                    delete message.elsewhere;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Load;
            })();

            v1.Leaving = (function() {

                /**
                 * Properties of a Leaving.
                 * @typedef {Object} usher.agent.v1.Leaving.$Properties
                 * @property {boolean} [transfers] Leaving transfers
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Leaving.
                 * @memberof usher.agent.v1
                 * @interface ILeaving
                 * @augments usher.agent.v1.Leaving.$Properties
                 * @deprecated Use usher.agent.v1.Leaving.$Properties instead.
                 */

                /**
                 * Shape of a Leaving.
                 * @typedef {usher.agent.v1.Leaving.$Properties} usher.agent.v1.Leaving.$Shape
                 */

                /**
                 * Constructs a new Leaving.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Leaving.
                 * @constructor
                 * @param {usher.agent.v1.Leaving.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Leaving = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Leaving transfers.
                 * @member {boolean} transfers
                 * @memberof usher.agent.v1.Leaving
                 * @instance
                 */
                Leaving.prototype.transfers = false;

                /**
                 * Encodes the specified Leaving message. Does not implicitly {@link usher.agent.v1.Leaving.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Leaving
                 * @static
                 * @param {usher.agent.v1.Leaving.$Properties} message Leaving message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Leaving.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.transfers != null && $Object.hasOwnProperty.call(message, "transfers") && message.transfers !== false)
                        writer.uint32(/* id 1, wireType 0 =*/8).bool(message.transfers);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Leaving message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Leaving
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Leaving & usher.agent.v1.Leaving.$Shape} Leaving
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Leaving.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Leaving();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.bool())
                                    message.transfers = value;
                                else
                                    delete message.transfers;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Leaving;
            })();

            v1.Warn = (function() {

                /**
                 * Properties of a Warn.
                 * @typedef {Object} usher.agent.v1.Warn.$Properties
                 * @property {number} [connection] Warn connection
                 * @property {number} [seconds] Warn seconds
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Warn.
                 * @memberof usher.agent.v1
                 * @interface IWarn
                 * @augments usher.agent.v1.Warn.$Properties
                 * @deprecated Use usher.agent.v1.Warn.$Properties instead.
                 */

                /**
                 * Shape of a Warn.
                 * @typedef {usher.agent.v1.Warn.$Properties} usher.agent.v1.Warn.$Shape
                 */

                /**
                 * Constructs a new Warn.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Warn.
                 * @constructor
                 * @param {usher.agent.v1.Warn.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Warn = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Warn connection.
                 * @member {number} connection
                 * @memberof usher.agent.v1.Warn
                 * @instance
                 */
                Warn.prototype.connection = 0;

                /**
                 * Warn seconds.
                 * @member {number} seconds
                 * @memberof usher.agent.v1.Warn
                 * @instance
                 */
                Warn.prototype.seconds = 0;

                /**
                 * Encodes the specified Warn message. Does not implicitly {@link usher.agent.v1.Warn.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Warn
                 * @static
                 * @param {usher.agent.v1.Warn.$Properties} message Warn message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Warn.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.connection);
                    if (message.seconds != null && $Object.hasOwnProperty.call(message, "seconds") && message.seconds !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.seconds);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Warn message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Warn
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Warn & usher.agent.v1.Warn.$Shape} Warn
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Warn.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Warn();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.connection = value;
                                else
                                    delete message.connection;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.seconds = value;
                                else
                                    delete message.seconds;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Warn;
            })();

            v1.Transfer = (function() {

                /**
                 * Properties of a Transfer.
                 * @typedef {Object} usher.agent.v1.Transfer.$Properties
                 * @property {string} [id] Transfer id
                 * @property {number} [connection] Transfer connection
                 * @property {usher.agent.v1.TransferKind} [kind] Transfer kind
                 * @property {string} [server] Transfer server
                 * @property {string} [cookie] Transfer cookie
                 * @property {string} [host] Transfer host
                 * @property {number} [port] Transfer port
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Transfer.
                 * @memberof usher.agent.v1
                 * @interface ITransfer
                 * @augments usher.agent.v1.Transfer.$Properties
                 * @deprecated Use usher.agent.v1.Transfer.$Properties instead.
                 */

                /**
                 * Shape of a Transfer.
                 * @typedef {usher.agent.v1.Transfer.$Properties} usher.agent.v1.Transfer.$Shape
                 */

                /**
                 * Constructs a new Transfer.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Transfer.
                 * @constructor
                 * @param {usher.agent.v1.Transfer.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Transfer = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Transfer id.
                 * @member {string} id
                 * @memberof usher.agent.v1.Transfer
                 * @instance
                 */
                Transfer.prototype.id = "";

                /**
                 * Transfer connection.
                 * @member {number} connection
                 * @memberof usher.agent.v1.Transfer
                 * @instance
                 */
                Transfer.prototype.connection = 0;

                /**
                 * Transfer kind.
                 * @member {usher.agent.v1.TransferKind} kind
                 * @memberof usher.agent.v1.Transfer
                 * @instance
                 */
                Transfer.prototype.kind = 0;

                /**
                 * Transfer server.
                 * @member {string} server
                 * @memberof usher.agent.v1.Transfer
                 * @instance
                 */
                Transfer.prototype.server = "";

                /**
                 * Transfer cookie.
                 * @member {string} cookie
                 * @memberof usher.agent.v1.Transfer
                 * @instance
                 */
                Transfer.prototype.cookie = "";

                /**
                 * Transfer host.
                 * @member {string} host
                 * @memberof usher.agent.v1.Transfer
                 * @instance
                 */
                Transfer.prototype.host = "";

                /**
                 * Transfer port.
                 * @member {number} port
                 * @memberof usher.agent.v1.Transfer
                 * @instance
                 */
                Transfer.prototype.port = 0;

                /**
                 * Encodes the specified Transfer message. Does not implicitly {@link usher.agent.v1.Transfer.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Transfer
                 * @static
                 * @param {usher.agent.v1.Transfer.$Properties} message Transfer message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Transfer.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.connection);
                    if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== 0)
                        writer.uint32(/* id 3, wireType 0 =*/24).int32(message.kind);
                    if (message.server != null && $Object.hasOwnProperty.call(message, "server") && message.server !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.server);
                    if (message.cookie != null && $Object.hasOwnProperty.call(message, "cookie") && message.cookie !== "")
                        writer.uint32(/* id 5, wireType 2 =*/42).string(message.cookie);
                    if (message.host != null && $Object.hasOwnProperty.call(message, "host") && message.host !== "")
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.host);
                    if (message.port != null && $Object.hasOwnProperty.call(message, "port") && message.port !== 0)
                        writer.uint32(/* id 7, wireType 0 =*/56).uint32(message.port);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Transfer message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Transfer
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Transfer & usher.agent.v1.Transfer.$Shape} Transfer
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Transfer.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Transfer();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.id = value;
                                else
                                    delete message.id;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.connection = value;
                                else
                                    delete message.connection;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.int32())
                                    message.kind = value;
                                else
                                    delete message.kind;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.server = value;
                                else
                                    delete message.server;
                                continue;
                            }
                        case 5: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.cookie = value;
                                else
                                    delete message.cookie;
                                continue;
                            }
                        case 6: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.host = value;
                                else
                                    delete message.host;
                                continue;
                            }
                        case 7: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.port = value;
                                else
                                    delete message.port;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Transfer;
            })();

            v1.Announce = (function() {

                /**
                 * Properties of an Announce.
                 * @typedef {Object} usher.agent.v1.Announce.$Properties
                 * @property {string} [transferId] Announce transferId
                 * @property {string} [name] Announce name
                 * @property {string} [address] Announce address
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of an Announce.
                 * @memberof usher.agent.v1
                 * @interface IAnnounce
                 * @augments usher.agent.v1.Announce.$Properties
                 * @deprecated Use usher.agent.v1.Announce.$Properties instead.
                 */

                /**
                 * Shape of an Announce.
                 * @typedef {usher.agent.v1.Announce.$Properties} usher.agent.v1.Announce.$Shape
                 */

                /**
                 * Constructs a new Announce.
                 * @memberof usher.agent.v1
                 * @classdesc Represents an Announce.
                 * @constructor
                 * @param {usher.agent.v1.Announce.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Announce = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Announce transferId.
                 * @member {string} transferId
                 * @memberof usher.agent.v1.Announce
                 * @instance
                 */
                Announce.prototype.transferId = "";

                /**
                 * Announce name.
                 * @member {string} name
                 * @memberof usher.agent.v1.Announce
                 * @instance
                 */
                Announce.prototype.name = "";

                /**
                 * Announce address.
                 * @member {string} address
                 * @memberof usher.agent.v1.Announce
                 * @instance
                 */
                Announce.prototype.address = "";

                /**
                 * Encodes the specified Announce message. Does not implicitly {@link usher.agent.v1.Announce.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Announce
                 * @static
                 * @param {usher.agent.v1.Announce.$Properties} message Announce message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Announce.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.transferId != null && $Object.hasOwnProperty.call(message, "transferId") && message.transferId !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.transferId);
                    if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.name);
                    if (message.address != null && $Object.hasOwnProperty.call(message, "address") && message.address !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.address);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes an Announce message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Announce
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Announce & usher.agent.v1.Announce.$Shape} Announce
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Announce.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Announce();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.transferId = value;
                                else
                                    delete message.transferId;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.name = value;
                                else
                                    delete message.name;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.address = value;
                                else
                                    delete message.address;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Announce;
            })();

            v1.Settled = (function() {

                /**
                 * Properties of a Settled.
                 * @typedef {Object} usher.agent.v1.Settled.$Properties
                 * @property {string} [transferId] Settled transferId
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Settled.
                 * @memberof usher.agent.v1
                 * @interface ISettled
                 * @augments usher.agent.v1.Settled.$Properties
                 * @deprecated Use usher.agent.v1.Settled.$Properties instead.
                 */

                /**
                 * Shape of a Settled.
                 * @typedef {usher.agent.v1.Settled.$Properties} usher.agent.v1.Settled.$Shape
                 */

                /**
                 * Constructs a new Settled.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Settled.
                 * @constructor
                 * @param {usher.agent.v1.Settled.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Settled = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Settled transferId.
                 * @member {string} transferId
                 * @memberof usher.agent.v1.Settled
                 * @instance
                 */
                Settled.prototype.transferId = "";

                /**
                 * Encodes the specified Settled message. Does not implicitly {@link usher.agent.v1.Settled.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Settled
                 * @static
                 * @param {usher.agent.v1.Settled.$Properties} message Settled message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Settled.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.transferId != null && $Object.hasOwnProperty.call(message, "transferId") && message.transferId !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.transferId);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Settled message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Settled
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Settled & usher.agent.v1.Settled.$Shape} Settled
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Settled.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Settled();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.transferId = value;
                                else
                                    delete message.transferId;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Settled;
            })();

            v1.Move = (function() {

                /**
                 * Properties of a Move.
                 * @typedef {Object} usher.agent.v1.Move.$Properties
                 * @property {number} [connection] Move connection
                 * @property {string} [target] Move target
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Move.
                 * @memberof usher.agent.v1
                 * @interface IMove
                 * @augments usher.agent.v1.Move.$Properties
                 * @deprecated Use usher.agent.v1.Move.$Properties instead.
                 */

                /**
                 * Shape of a Move.
                 * @typedef {usher.agent.v1.Move.$Properties} usher.agent.v1.Move.$Shape
                 */

                /**
                 * Constructs a new Move.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Move.
                 * @constructor
                 * @param {usher.agent.v1.Move.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Move = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Move connection.
                 * @member {number} connection
                 * @memberof usher.agent.v1.Move
                 * @instance
                 */
                Move.prototype.connection = 0;

                /**
                 * Move target.
                 * @member {string} target
                 * @memberof usher.agent.v1.Move
                 * @instance
                 */
                Move.prototype.target = "";

                /**
                 * Encodes the specified Move message. Does not implicitly {@link usher.agent.v1.Move.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Move
                 * @static
                 * @param {usher.agent.v1.Move.$Properties} message Move message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Move.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.connection != null && $Object.hasOwnProperty.call(message, "connection") && message.connection !== 0)
                        writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.connection);
                    if (message.target != null && $Object.hasOwnProperty.call(message, "target") && message.target !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.target);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Move message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Move
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Move & usher.agent.v1.Move.$Shape} Move
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Move.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message, value;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Move();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        let wireType = tag & 7;
                        switch (tag >>>= 3) {
                        case 1: {
                                if (wireType !== 0)
                                    break;
                                if (value = reader.uint32())
                                    message.connection = value;
                                else
                                    delete message.connection;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.target = value;
                                else
                                    delete message.target;
                                continue;
                            }
                        }
                        reader.skipType(wireType, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Move;
            })();

            v1.Resync = (function() {

                /**
                 * Properties of a Resync.
                 * @typedef {Object} usher.agent.v1.Resync.$Properties
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Resync.
                 * @memberof usher.agent.v1
                 * @interface IResync
                 * @augments usher.agent.v1.Resync.$Properties
                 * @deprecated Use usher.agent.v1.Resync.$Properties instead.
                 */

                /**
                 * Shape of a Resync.
                 * @typedef {usher.agent.v1.Resync.$Properties} usher.agent.v1.Resync.$Shape
                 */

                /**
                 * Constructs a new Resync.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Resync.
                 * @constructor
                 * @param {usher.agent.v1.Resync.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Resync = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Encodes the specified Resync message. Does not implicitly {@link usher.agent.v1.Resync.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Resync
                 * @static
                 * @param {usher.agent.v1.Resync.$Properties} message Resync message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Resync.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Resync message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Resync
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Resync & usher.agent.v1.Resync.$Shape} Resync
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Resync.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Resync();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        reader.skipType(tag & 7, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Resync;
            })();

            v1.Heartbeat = (function() {

                /**
                 * Properties of a Heartbeat.
                 * @typedef {Object} usher.agent.v1.Heartbeat.$Properties
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Heartbeat.
                 * @memberof usher.agent.v1
                 * @interface IHeartbeat
                 * @augments usher.agent.v1.Heartbeat.$Properties
                 * @deprecated Use usher.agent.v1.Heartbeat.$Properties instead.
                 */

                /**
                 * Shape of a Heartbeat.
                 * @typedef {usher.agent.v1.Heartbeat.$Properties} usher.agent.v1.Heartbeat.$Shape
                 */

                /**
                 * Constructs a new Heartbeat.
                 * @memberof usher.agent.v1
                 * @classdesc Represents a Heartbeat.
                 * @constructor
                 * @param {usher.agent.v1.Heartbeat.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Heartbeat = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Encodes the specified Heartbeat message. Does not implicitly {@link usher.agent.v1.Heartbeat.verify|verify} messages.
                 * @function encode
                 * @memberof usher.agent.v1.Heartbeat
                 * @static
                 * @param {usher.agent.v1.Heartbeat.$Properties} message Heartbeat message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Heartbeat.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Heartbeat message from the specified reader or buffer.
                 * @function decode
                 * @memberof usher.agent.v1.Heartbeat
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {usher.agent.v1.Heartbeat & usher.agent.v1.Heartbeat.$Shape} Heartbeat
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Heartbeat.decode = function (reader, length, _end, _depth, _target) {
                    if (!(reader instanceof $Reader))
                        reader = $Reader.create(reader);
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $Reader.recursionLimit)
                        throw $Error("max depth exceeded");
                    let end, message;
                    if (length === $undefined)
                        end = reader.len;
                    else {
                        end = reader.pos + length;
                        if (end > reader.len)
                            throw $RangeError("index out of range");
                        length = reader.len;
                        reader.len = end;
                    }
                    message = _target || new $root.usher.agent.v1.Heartbeat();
                    while (reader.pos < end) {
                        let start = reader.pos;
                        let tag = reader.tag();
                        if (tag === _end) {
                            _end = $undefined;
                            break;
                        }
                        reader.skipType(tag & 7, _depth, tag);
                        if (!reader.discardUnknown) {
                            $util.makeProp(message, "$unknowns", false);
                            (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                        }
                    }
                    if (length !== $undefined) {
                        if (reader.pos !== end)
                            throw $RangeError("index out of range");
                        reader.len = length;
                    }
                    if (_end !== $undefined)
                        throw $Error("missing end group");
                    return message;
                };

                return Heartbeat;
            })();

            return v1;
        })();

        return agent;
    })();

    return usher;
})();

export {
  $root as default
};
