/** `logicalCluster=lkc-1,identityPoolId=pool-2`, as librdkafka takes them. */
export function parseExtensions(text: string): Record<string, string> {
  const pairs = text.matchAll(/([^,=\s]+)\s*=(.*?)(?=,\s*[^,=\s]+\s*=|,?\s*$)/g);
  return Object.fromEntries([...pairs].map(([, name, value = '']) => [name, value.trim()]));
}
