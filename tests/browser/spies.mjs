// Scripts that run before a page's own, and watch what it asks of the browser.

/** Fills `window.spy` with the page's WebGL contexts, and counts of draws, frames, timers and live GL objects. */
export function spy() {
  const spy = { contexts: [], draws: 0, frames: 0, timers: 0, objects: 0 };
  window.spy = spy;
  const after = (owner, name, act) => {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      act(result, ...args);
      return result;
    };
  };
  after(HTMLCanvasElement.prototype, 'getContext', (gl, type) => {
    if (type !== 'webgl2' || !gl || spy.contexts.includes(gl)) return;
    // A lost context hands out no extensions.
    gl.loser = gl.getExtension('WEBGL_lose_context');
    spy.contexts.push(gl);
  });
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ['drawArrays', 'drawElements']) after(gl, name, () => spy.draws++);
  for (const kind of ['Buffer', 'Texture', 'Program', 'Shader', 'Framebuffer', 'Renderbuffer']) {
    after(gl, `create${kind}`, () => spy.objects++);
    after(gl, `delete${kind}`, () => spy.objects--);
  }
  spy.sleep = (
    (setTimeout) => (ms) =>
      new Promise((resolve) => setTimeout(resolve, ms))
  )(window.setTimeout.bind(window));
  after(window, 'requestAnimationFrame', () => spy.frames++);
  for (const name of ['setTimeout', 'setInterval']) after(window, name, () => spy.timers++);
  after(WebAssembly, 'instantiate', async (loading) => {
    const { exports } = (await loading).instance;
    spy.memory ??= Object.values(exports).find((each) => each instanceof WebAssembly.Memory);
  });
  spy.live = () => spy.contexts.filter((each) => !each.isContextLost());
  /** Waits for work under way to end, then counts the draws, frames and timers of a third of a second. */
  spy.activity = async () => {
    const count = () => spy.draws + spy.frames + spy.timers;
    for (let tries = 0, before; tries < 12 && before !== count(); tries++) {
      before = count();
      await spy.sleep(100);
    }
    const before = count();
    await spy.sleep(300);
    return count() - before;
  };
}
