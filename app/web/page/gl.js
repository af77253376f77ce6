// WebGL2 as the imports of gl.go. Go names each object by its index in a table.
import { emit, Kind, listen } from "./events.js";
import { heap, readString, writeString } from "./memory.js";
import { canvas } from "./window.js";

/** The calls that take and return only numbers. */
const plainCalls = /** @type {const} */ ([
  "isContextLost", "getError", "getParameter", "enable", "viewport", "scissor", "blendFuncSeparate", "clearColor", "clear",
  "drawElements", "activeTexture", "texParameteri", "pixelStorei", "generateMipmap", "enableVertexAttribArray",
  "vertexAttribPointer", "vertexAttribIPointer",
]);

export function openGL() {
  // A screenshot may read a frame that has been shown already.
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
  if (!gl) throw new Error("This browser has WebGL2 turned off, which the game needs. Turn on graphics acceleration in its settings.");

  /** @type {any[]} */
  let objects = [null];
  /** @type {number[]} */
  let unused = [];
  const add = (/** @type {object?} */ object) => {
    if (!object) return 0;
    const name = unused.pop() ?? objects.length;
    objects[name] = object;
    return name;
  };
  const remove = (/** @type {number} */ name) => {
    const object = objects[name];
    if (object) unused.push(name);
    objects[name] = null;
    return object;
  };

  // On Metal and Direct3D, taking flat values from a triangle's last vertex is emulated slowly. Ours are equal at all three.
  const useFirstVertex = () => {
    const extension = gl.getExtension("WEBGL_provoking_vertex");
    extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
  };
  useFirstVertex();
  listen(canvas, "webglcontextrestored", useFirstVertex);
  listen(canvas, "webglcontextlost", (e) => e.preventDefault()); // which asks for it back
  listen(canvas, "webglcontextrestored", () => emit(Kind.graphicsReset));

  // A lost context makes no shader or program, and the calls that need one would throw.
  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const imports = {
    ...Object.fromEntries(plainCalls.map((name) => [name, gl[name].bind(gl)])),
    forgetObjects() {
      objects = [null];
      unused = [];
    },
    readPixels: (x, y, w, h, format, kind, at) => gl.readPixels(x, y, w, h, format, kind, heap().u8, at >>> 0),

    createTexture: () => add(gl.createTexture()),
    deleteTexture: (texture) => gl.deleteTexture(remove(texture)),
    bindTexture: (target, texture) => gl.bindTexture(target, objects[texture]),
    texImage2D: (target, level, inner, w, h, format, kind) => gl.texImage2D(target, level, inner, w, h, 0, format, kind, null),
    texSubImage2D: (target, level, x, y, w, h, format, kind, at) => gl.texSubImage2D(target, level, x, y, w, h, format, kind, heap().u8, at >>> 0),

    createFramebuffer: () => add(gl.createFramebuffer()),
    deleteFramebuffer: (framebuffer) => gl.deleteFramebuffer(remove(framebuffer)),
    bindFramebuffer: (target, framebuffer) => gl.bindFramebuffer(target, objects[framebuffer]),
    framebufferTexture2D: (target, attachment, kind, texture, level) => gl.framebufferTexture2D(target, attachment, kind, objects[texture], level),

    createBuffer: () => add(gl.createBuffer()),
    bindBuffer: (target, buffer) => gl.bindBuffer(target, objects[buffer]),
    bufferData: (target, at, length, usage) => gl.bufferData(target, heap().u8, usage, at >>> 0, length),
    createVertexArray: () => add(gl.createVertexArray()),
    bindVertexArray: (array) => gl.bindVertexArray(objects[array]),

    createShader: (kind) => add(gl.createShader(kind)),
    deleteShader: (shader) => gl.deleteShader(remove(shader)),
    shaderSource: (shader, at, length) => shader && gl.shaderSource(objects[shader], readString(at, length)),
    compileShader: (shader) => shader && gl.compileShader(objects[shader]),
    getShaderInfoLog: (shader, at, room) => shader && writeString(gl.getShaderInfoLog(objects[shader]) ?? "", at, room),
    createProgram: () => add(gl.createProgram()),
    deleteProgram: (program) => gl.deleteProgram(remove(program)),
    attachShader: (program, shader) => program && shader && gl.attachShader(objects[program], objects[shader]),
    linkProgram: (program) => program && gl.linkProgram(objects[program]),
    getProgramParameter: (program, name) => program && gl.getProgramParameter(objects[program], name),
    getProgramInfoLog: (program, at, room) => program && writeString(gl.getProgramInfoLog(objects[program]) ?? "", at, room),
    useProgram: (program) => gl.useProgram(objects[program]),
    getUniformLocation: (program, at, length) => program && add(gl.getUniformLocation(objects[program], readString(at, length))),
    uniform1iv: (location, at, length) => gl.uniform1iv(objects[location], heap().i32, at >>> 2, length),
    uniform4fv: (location, at, length) => gl.uniform4fv(objects[location], heap().f32, at >>> 2, length),
    uniform4uiv: (location, at, length) => gl.uniform4uiv(objects[location], heap().u32, at >>> 2, length),
  };

  /** Returns the name of the graphics device. */
  const device = () => String(gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  return { imports, device };
}
