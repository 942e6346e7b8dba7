package middleearth;

import java.io.*;
import javax.tools.ToolProvider;

/**
 * javac, kept running for a whole class. Each line of input is its arguments, with tabs between.
 * It replies in the probe's format: with javac's exit status, and then its output.
 */
public class Compiler {
    public static void main(String[] args) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = lines.readLine()) != null; ) {
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            String[] arguments = line.split("\t");
            int status = ToolProvider.getSystemJavaCompiler().run(null, output, output, arguments);
            System.out.print("\n@answers " + (1 + output.size()) + "\n" + status);
            output.writeTo(System.out);
            System.out.flush();
        }
    }
}
