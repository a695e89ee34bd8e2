/** How GDAL reads a format. It is plain data, so that it can be sent to a helper thread. */
export interface Driver {
  /** GDAL's own short name for the driver. */
  name: string;
  /** Completes "cannot be read as a ...". */
  label: string;
  openOptions?: string[];
  /**
   * Set if GDAL passes text on in the file's own encoding, and not as UTF-8. The encoding is `declared` if the file
   * may state it, and `detected` if it can only be guessed from the bytes.
   */
  encoding?: 'declared' | 'detected';
  /** Set if a dataset is one layer, which takes the file's name. */
  singleLayer?: boolean;
  /** Set if GDAL opens the folder, and not a file in it. */
  opensFolder?: boolean;
  /** The extensions of datasets whose files refer to each other by name, and so must not be renamed. */
  keepsNames?: string[];
  /** Set if queries run in SQLite, and not in GDAL's own dialect, OGR SQL. */
  sqlite?: boolean;
}
