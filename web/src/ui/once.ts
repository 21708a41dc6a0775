/** Loads each thing once, for all who ask. A failure is forgotten, so that it is tried again. */
export function once<Value>(load: (name: string) => Promise<Value>): typeof load {
  const loads = new Map<string, Promise<Value>>();
  return (name) => {
    const loading = loads.get(name) ?? load(name);
    loads.set(name, loading);
    loading.catch(() => loads.delete(name));
    return loading;
  };
}
