/** The answer of /api/embed. */
export interface AboutFrame {
  description: string;
  moving: boolean;
  realTime: boolean;
  private: boolean;
  frameAncestors: string[];
  allowedOrigins: string[];
}
