export const LATEST_BUILD_PATH = '/builds/latest.json';

export const manifestPath = (buildId: string): string => `/builds/${buildId}.json`;

export interface LatestBuild {
  id: string;
}

export interface BuildManifest extends LatestBuild {
  /** The scripts that load on demand. */
  lazyChunks: string[];
}
