<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.winnow</groupId>
    <artifactId>winnow</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>winnow-cli</artifactId>
  <description>The winnow command</description>

  <dependencies>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-controller</artifactId>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-server</artifactId>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-minion</artifactId>
    </dependency>
    <dependency>
      <groupId>io.winnow</groupId>
      <artifactId>winnow-tasks-upsert-merge</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>jul-to-slf4j</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>winnow</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../examples/flights</directory>
        <targetPath>examples/flights</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- bin/winnow runs from this list. Unlike a folder of copies, it cannot keep a jar that is no longer used. -->
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
