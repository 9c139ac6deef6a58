//! slider[-10, {0}, 10] name=lightPosition.x more en="Light x" zh="光源 x"
//! slider[-10, {1}, 10] name=lightPosition.y more en="Light y" zh="光源 y"
//! slider[-10, {2}, 10] name=lightPosition.z more en="Light z" zh="光源 z"
