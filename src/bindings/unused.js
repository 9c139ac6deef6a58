// Parts of Emscripten's runtime that are always linked and that these modules never reach. Without them every reader
// downloads 2 KB less. Each becomes a function that returns its argument.
const unused = [
  // Wide strings and 64-bit integers.
  '_embind_register_std_wstring',
  '_embind_register_bigint',
  // Smart pointers, base classes, overloads and names that are not identifiers.
  '$genericPointerToWireType',
  '$attachFinalizer',
  '$downcastPointer',
  '$upcastPointer',
  '$getBasestPointer',
  '$shallowCopyInternalPointer',
  '$getFunctionName',
  '$ensureOverloadTable',
  '$makeLegalFunctionName',
  // EMBIND_AOT finds unbound types and faulty bindings when it links.
  '$throwUnboundTypeError',
  '$throwInternalError',
  '$getTypeName',
  // Describes a value of the wrong type, which TypeScript rules out.
  '$embindRepr',
  // Textures without pixels, and the timer behind alarm().
  '$emscriptenWebGLGetTexPixelData',
  '_setitimer_js',
];

for (const name of unused) addToLibrary({ [name]: (argument) => argument, [`${name}__deps`]: [] });
